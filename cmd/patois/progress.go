package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"patois/core/report"
	"patois/core/scheduler"
)

// A progressView is drawn several times a second, and cleared at the end.
type progressView interface {
	draw(progress *scheduler.Progress, status string)
	clear()
}

// showProgress sends events, or draws a bar on a terminal with the time left, until stop is called.
func showProgress(progress *scheduler.Progress, status func() string) (stop func()) {
	var view progressView
	switch {
	case sendsEvents:
		view = progressEvents{}
	case term.IsTerminal(int(os.Stderr.Fd())):
		view = &progressBar{}
	default:
		return func() {}
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		defer view.clear()
		ticks := time.Tick(200 * time.Millisecond)
		for {
			select {
			case <-stopped:
				return
			case <-ticks:
				view.draw(progress, status())
			}
		}
	})
	return func() {
		close(stopped)
		drawing.Wait()
	}
}

// A progressBar appears once there is work to count. It ignores a terminal that has gone.
type progressBar struct {
	bar           *progressbar.ProgressBar
	showsTimeLeft bool
}

func (b *progressBar) draw(progress *scheduler.Progress, status string) {
	total := progress.Total.Load()
	if total == 0 {
		return
	}
	done := progress.Done.Load()
	// Until a generation is done, nothing tells how long the rest will take.
	if b.bar == nil || done > 0 && !b.showsTimeLeft {
		b.showsTimeLeft = done > 0
		b.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetWidth(20),
			progressbar.OptionSetPredictTime(b.showsTimeLeft),
			progressbar.OptionShowDescriptionAtLineEnd(),
			progressbar.OptionSetRenderBlankState(true),
		)
	}
	b.bar.Describe(describeProgress(progress, status))
	_ = b.bar.Set64(min(total-1, done)) // a full bar would stop drawing
}

func (b *progressBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}

func describeProgress(progress *scheduler.Progress, status string) string {
	text := report.Plural(int(progress.Finished.Load()), "run") + " done"
	failed := progress.Failed.Load()
	if failed > 0 {
		text += fmt.Sprintf(", %d failed", failed)
	}
	if status != "" {
		text += "; " + status
	}
	return fmt.Sprintf("%.38s", text)
}
