package study

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"patois/core/fit"
	"patois/core/plan"
	"patois/core/results"
	"patois/core/scenario"
)

// A learner's own chains are an ordinary study, in a folder within that of its fit.

// checkOwnChains refuses a fit whose learners could not then be run in chains.
func (s *Study) checkOwnChains(ctx context.Context) error {
	file, err := s.OwnChains(s.Points[0])
	if err != nil {
		return err
	}
	_, err = plan.Make(ctx, file, s.plugins)
	return err
}

// addOwnChains runs those of each learner, and lists them in the fit's index and its result. One learner's
// failure is kept in the result, and the others go on.
func (s *Study) addOwnChains(ctx context.Context, result *FitResult, index fitIndex, options Options) error {
	options.Out = ""
	options.parent = ownChainsDir(result.Dir)
	for _, learner := range result.Learners {
		if learner.Label == fit.BaselineName {
			continue
		}
		entry, err := s.runOwnChains(ctx, learner.Best, result, options)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			result.faults = append(result.faults, fmt.Errorf("the own chains of %s: %w", learner.Label, err))
			continue
		}
		index.OwnChains = append(index.OwnChains, entry)
		if err := index.write(result.Dir); err != nil {
			return err
		}
		result.readOwnChains(entry)
	}
	return nil
}

// runOwnChains runs those of one setting, and counts their runs in the result.
func (s *Study) runOwnChains(
	ctx context.Context, setting *fit.Setting, result *FitResult, options Options,
) (ownChainsEntry, error) {
	file, err := s.ownChainsOf(setting)
	if err != nil {
		return ownChainsEntry{}, err
	}
	own, err := s.runner.plan(ctx, input{file: file, launch: s.launch, originals: s.originals})
	if err != nil {
		return ownChainsEntry{}, err
	}
	defer own.Close()
	runs, err := own.Run(ctx, options)
	if err != nil {
		return ownChainsEntry{}, err
	}
	defer runs.Close()
	result.add(runs.RunCounts)
	return ownChainsEntry{
		Learner:      setting.Learner,
		Setting:      setting.Key,
		Identity:     own.Experiments[0].IdentityKey,
		Folder:       filepath.Base(runs.Dir),
		Transmission: file.Text("transmission"),
	}, runs.Failure()
}

// ownChainsOf returns the scenario of one setting's own chains, which is named after its learner.
func (s *Study) ownChainsOf(setting *fit.Setting) (scenario.File, error) {
	hasIt := func(c plan.Condition) bool { return c.Learner == setting.Learner && c.Key == setting.Key }
	place := slices.IndexFunc(s.Conditions, hasIt)
	if place < 0 {
		return scenario.File{}, fmt.Errorf("another patois has added its best setting to %s", results.ManifestFile)
	}
	file, err := s.OwnChains(s.Conditions[place].Point)
	if err != nil {
		return file, err
	}
	return file.Pick([]string{setting.Learner}).With("name", setting.Learner)
}
