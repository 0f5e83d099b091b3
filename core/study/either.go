package study

import (
	"context"
	"errors"
	"fmt"

	"patois/core/report"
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

// An analysed is a [Result] or a [FitResult].
type analysed interface {
	JSON() map[string]any
	WriteReport() error
	Close()
}

// openEither analyses the folder of a fit or of any other study, and returns the study's name too.
func openEither(dir string) (analysed, string, error) {
	result, err := Open(dir, statistics.Choice{})
	if err == nil {
		return result, result.Name, nil
	}
	if !errors.Is(err, errIsFit) {
		return nil, "", err
	}
	fitted, err := OpenFit(dir)
	if err != nil {
		return nil, "", err
	}
	return fitted, fitted.Name, nil
}

// RewriteReport writes the report of a results folder again, and returns the name of its study. It starts no plugin.
func RewriteReport(dir string) (name string, err error) {
	result, name, err := openEither(dir)
	if err != nil {
		return "", err
	}
	defer result.Close()
	return name, result.WriteReport()
}

// ReadJSON returns the result in the folder of a run, a fit or a profile, as the fields of an object.
// Of a profile it has only the folder and the finding. It writes nothing, and starts no plugin.
func ReadJSON(dir string) (map[string]any, error) {
	if isFileIn(dir, report.ProfileFile) && !isFileIn(dir, results.ManifestFile) {
		outline, err := report.ReadOutline(dir)
		return map[string]any{"dir": dir, "finding": outline.Finding}, BadInput(err)
	}
	result, _, err := openEither(dir)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	return result.JSON(), nil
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
