package study

import (
	"context"
	"errors"
	"fmt"

	"patois/core/results"
	"patois/core/statistics"
)

// This file has the commands that take a fit as well as any other study.

// PlanEither plans a scenario with people's chains as a fit, and any other to be run. One with such chains that
// can only be run is planned so, with a note that says why.
func (r *Runner) PlanEither(ctx context.Context, named Scenario) (*Study, error) {
	in, err := r.read(named)
	if err != nil {
		return nil, BadInput(err)
	}
	if in.file.Text("observed") == "" {
		return r.planToRun(ctx, in)
	}
	s, notAFit := r.planFit(ctx, in)
	if notAFit == nil {
		return s, nil
	}
	s, err = r.planToRun(ctx, in)
	if err != nil {
		return nil, notAFit
	}
	s.Notes = append(s.Notes, "patois run takes it, but patois fit would refuse it:\n"+notAFit.Error())
	return s, nil
}

// RewriteReport writes the report of a results folder again, and returns the name of its study. It starts no plugin.
func RewriteReport(dir string) (name string, err error) {
	result, err := Open(dir, statistics.Choice{})
	if errors.Is(err, errIsFit) {
		return rewriteFitReport(dir)
	}
	if err != nil {
		return "", err
	}
	defer result.Close()
	return result.Name, result.WriteReport()
}

func rewriteFitReport(dir string) (name string, err error) {
	result, err := OpenFit(dir)
	if err != nil {
		return "", err
	}
	defer result.Close()
	return result.Name, result.WriteReport()
}

var errIsFit = errors.New("holds a fit to people's chains")

// refuseFit returns an error for the folder of a fit, which has no population's runs to compare or to replay.
func refuseFit(folder *results.Folder) error {
	if folder.Observed == nil {
		return nil
	}
	return fmt.Errorf("%[1]s %[2]w. Its learners are ranked in report.html, which patois report %[1]s writes again.\n"+
		"Each learner's own chains are ordinary results, in a folder under %[3]s: give this command one of those",
		folder.Dir, errIsFit, ownChainsDir(folder.Dir))
}
