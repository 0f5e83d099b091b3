package study

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"patois/core/plan"
	"patois/core/replay"
	"patois/core/results"
	"patois/plugins/check"
)

// Checking a plugin's stored runs may take replayShare of the time that they took, or else leastReplay.
const (
	replayShare = 0.05
	leastReplay = 250 * time.Millisecond
)

// whyStale says why the outside plugins would no longer give a folder's runs. It is empty if they would.
// A plugin that fails in a replay is an error, unless its runs are made elsewhere.
func (s *Study) whyStale(ctx context.Context, folder *results.Folder, elsewhere bool) (string, error) {
	for _, plugin := range outsidePlugins(s.Plan) {
		label := plugin[0].Label
		reason, err := s.changedDependency(ctx, folder.Dir, plugin[0])
		if err != nil {
			return "", err
		}
		if reason == "" {
			reason, err = s.changedBehaviour(ctx, folder, plugin)
		}
		switch {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case err != nil && elsewhere:
			s.runner.notify("%s fails on this machine, so its runs in %s are not replayed: %v", label, folder.Dir, err)
		case err != nil:
			return "", fmt.Errorf("%s now fails in a replay of its runs in %s, so they are not reused: %w\n"+
				"Nothing was changed, and patois report still shows them", label, folder.Dir, err)
		case reason != "":
			return "for " + label + ", " + reason, nil
		}
	}
	return "", nil
}

// changedDependency describes the first that is not as the folder's runs used it, if there is one.
func (s *Study) changedDependency(ctx context.Context, dir string, u use) (string, error) {
	stored, err := results.ReadDependencies(dir)
	if err != nil || len(stored[u.Fingerprint]) == 0 {
		return "", err
	}
	names := slices.Collect(maps.Keys(stored[u.Fingerprint]))
	current, err := s.plugins.CurrentStates(ctx, u.Spec, names)
	if err != nil {
		return "", err
	}
	changed := stored.Changed(u.Fingerprint, current)
	if len(changed) == 0 {
		return "", nil
	}
	name := changed[0]
	was := withoutHash(stored[u.Fingerprint][name])
	now := withoutHash(current[name])
	switch was {
	case now:
		return fmt.Sprintf("the %s has changed", name), nil
	case "":
		return fmt.Sprintf("the %s is now %s", name, now), nil
	}
	return fmt.Sprintf("the %s was %s and is now %s", name, was, now), nil
}

// withoutHash returns the part of a dependency's state that means something to a reader, such as a version.
func withoutHash(state string) string {
	readable, _, _ := strings.Cut(state, "sha256:")
	return strings.TrimSpace(readable)
}

// changedBehaviour replays the start of some of the plugin's runs, and teaches one child a small
// lesson, which shows more than a run's measures may. It describes any difference from what is stored.
func (s *Study) changedBehaviour(ctx context.Context, folder *results.Folder, plugin outsidePlugin) (string, error) {
	for _, start := range startsToReplay(folder, plugin) {
		difference, err := start.Difference(ctx, s.plugins)
		if err != nil || difference != "" {
			return difference, err
		}
	}
	u, tried := plugin.tried(folder.Manifest)
	if !tried || u.Inexact || !plugin.hasResultsIn(folder) {
		return "", nil
	}
	sample, err := u.sample()
	if err != nil {
		return "", err
	}
	loan := s.plugins.NewLoan()
	behaviour, err := check.Behaviour(ctx, loan.Launch, u.Spec, sample)
	loan.End(err == nil)
	if err != nil || behaviour == folder.Behaviours[u.key()] {
		return "", err
	}
	return "a child who hears the same lesson now behaves differently", nil
}

// startsToReplay picks one exact run for each of the plugin's sets of parameters, and cuts them to the
// time that all its runs allow.
func startsToReplay(folder *results.Folder, plugin outsidePlugin) []replay.Start {
	var starts []replay.Start
	picked := map[string]bool{}
	saved := 0.0
	for _, u := range plugin {
		held := folder.Held(&u.experiment.Experiment)
		saved += float64(held.Finished) * held.Run.Seconds
		resident := u.experiment.Rules.Resides(u.number)
		if !picked[u.ID] && held.Finished > 0 && resident && u.experiment.Exact() {
			picked[u.ID] = true
			starts = append(starts, replay.Start{Experiment: u.experiment, Replicate: held.First, Stored: held.Run})
		}
	}
	return replay.Within(starts, max(replayShare*saved, leastReplay.Seconds()))
}

// checkReplayable refuses to replay an inexact learner. It names any dependency that has changed, which
// is no reason to refuse, since a replay is compared with the stored numbers.
func (s *Study) checkReplayable(ctx context.Context, dir string, experiments []*plan.Experiment) error {
	for _, e := range experiments {
		if !e.Exact() {
			return errors.New("its learner is inexact, so a replay would make other agents than those measured")
		}
	}
	for _, plugin := range outsidePlugins(s.Plan) {
		change, err := s.changedDependency(ctx, dir, plugin[0])
		if err != nil {
			return err
		}
		if change != "" {
			s.dependencyChanged = true
			s.runner.notify("For %s, %s.", plugin[0].Label, change)
		}
	}
	return nil
}
