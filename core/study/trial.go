package study

import (
	"context"
	"fmt"
	"strings"

	"patois/core/results"
	"patois/plugins/check"
)

// tryRules checks each outside plugin briefly, unless stored has results of it and it was checked for
// those. stored may be nil. It returns the behaviours for the manifest, or refuses a plugin.
func (s *Study) tryRules(ctx context.Context, stored *results.Folder) (map[string]string, error) {
	behaviours := map[string]string{}
	for _, plugin := range outsidePlugins(s.Plan) {
		if stored != nil && plugin.hasResultsIn(stored) {
			u, tried := plugin.tried(stored.Manifest)
			if tried {
				behaviours[u.key()] = stored.Behaviours[u.key()]
				continue
			}
		}
		u := plugin.firstToTry()
		behaviour, err := s.try(ctx, u)
		if err != nil {
			return nil, err
		}
		if behaviour != "" {
			behaviours[u.key()] = behaviour
		}
		last := plugin[len(plugin)-1]
		if last.ID == u.ID {
			continue
		}
		// A swept parameter, such as dropout, often does nothing at one end of its range.
		if _, err := s.try(ctx, last); err != nil {
			return nil, err
		}
	}
	return behaviours, nil
}

// try returns the learner's behaviour. That is empty if it fails on the sample, which need not mean
// that its runs will.
func (s *Study) try(ctx context.Context, u use) (string, error) {
	sample, err := u.sample()
	if err != nil {
		return "", err
	}
	loan := s.plugins.NewLoan()
	trial, err := check.Briefly(ctx, loan.Launch, u.Spec, sample)
	loan.End(err == nil && trial.Broken == nil)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		s.runner.notify("%s failed on a small sample, so its rules are untested: %v", u.Label, err)
		return "", nil
	case trial.Broken != nil:
		return "", BadInput(fmt.Errorf("%s would give wrong numbers, so nothing was run. It breaks the rule %q: %s.\n"+
			"To fix it: %s", u.Label, trial.Broken.Rule, trial.Broken.Problem, trial.Broken.Fix))
	case trial.Untested != nil:
		s.runner.notify("%s learns too slowly to be tested now for: %s. patois plugin check tests every rule.",
			u.Label, strings.Join(trial.Untested, "; "))
	}
	return trial.Behaviour, nil
}
