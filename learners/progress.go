package learners

import "context"

type progressKey struct{}

// ReportProgress tells the user how a long Learn is going, as in "pass 3/20, loss 0.41", and shows
// the host that the plugin has not hung. Reports may be dropped when they come fast.
func ReportProgress(ctx context.Context, status string) {
	report, ok := ctx.Value(progressKey{}).(func(string))
	if ok {
		report(status)
	}
}

// WithProgress returns a context whose progress goes to report.
func WithProgress(ctx context.Context, report func(status string)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}
