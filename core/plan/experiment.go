package plan

import (
	"context"
	"maps"
	"slices"

	"patois/agents/measure"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
	"patois/learners/language"
)

// experiment returns the experiment of one population at a point, the same one each time that it recurs.
func (p *planner) experiment(ctx context.Context, shared *sharedSettings, members population) (*Experiment, error) {
	point := shared.point
	rules := shared.rules
	e := &Experiment{Rules: &rules, Probes: shared.probes}
	e.Source = shared.founders.origin
	e.Founders = map[string]int{}
	e.Generations = point.Generations
	e.RecordEvery = point.RecordEvery
	e.HasSpace = len(rules.Space) > 0
	e.Closed = rules.Closed()

	var identities []kindIdentity
	files := maps.Clone(shared.files)
	for _, m := range slices.Concat(members, p.pupils(point, members)) {
		kind, err := p.kind(ctx, shared, m.label)
		if err != nil {
			return nil, err
		}
		e.Kinds = append(e.Kinds, kind)
		rules.Kinds = append(rules.Kinds, m.founders)
		if m.founders == 0 {
			continue
		}
		e.Founders[m.label] = m.founders
		identities = append(identities, kindIdentity{
			Fingerprint: kind.Fingerprint, Params: kind.params, Founders: m.founders,
		})
		maps.Copy(files, kind.files)
		if len(kind.foundersTokens) > 0 {
			rules.Tokens = language.Union(rules.Tokens, kind.foundersTokens)
		}
	}
	if len(rules.Tokens) == 0 && rules.Founders.Blank {
		return nil, point.Blame("founders", "%s says nothing until it has heard something, so give them a source",
			members.name())
	}
	if len(rules.Tokens) == 0 {
		return nil, point.Blame("founders", "their language has no tokens")
	}
	var err error
	rules.Updates, err = p.updatingKinds(point, e)
	if err != nil {
		return nil, err
	}

	e.Meter = p.newMeter(point, e)
	e.Columns = e.Meter.Columns
	hasCurve := func(kind Kind) bool { return kind.Can(learners.Curve) }
	if slices.ContainsFunc(e.Residents(), hasCurve) {
		e.CurveAgents = e.Meter.Agents
	}
	for i, kind := range e.Residents() {
		if kind.Inexact {
			identities[i].Recorded = keyOf(&e.Experiment)
		}
	}
	e.Identity = identityOf(shared.changed, identities, files)
	e.IdentityKey = record.Hash(e.Identity)
	rules.ExtraPlaces = e.Meter.ExtraPlaces()
	if err := p.checkColumnNames(point, e.Columns); err != nil {
		return nil, err
	}
	return p.share(point, e)
}

// pupils returns the learners that have no founders in a population, but are taught its language.
func (p *planner) pupils(point scenario.Point, members population) population {
	var pupils population
	for _, label := range p.Labels {
		resident := slices.ContainsFunc(members, func(m member) bool { return m.label == label })
		if point.CrossLearnability && !resident {
			pupils = append(pupils, member{label: label})
		}
	}
	return pupils
}

// newMeter returns the meter of an experiment that has its kinds.
func (p *planner) newMeter(point scenario.Point, e *Experiment) *measure.Meter {
	var kinds []measure.Kind
	for _, kind := range e.Kinds {
		kinds = append(kinds, kind.Kind)
	}
	settings := measure.Settings{Wanted: point.Measures, Samples: point.MeasureSamples, Agents: point.MeasureAgents}
	meter := measure.NewMeter(settings, e.Rules, kinds)
	if point.CrossLearnability {
		for _, label := range p.Labels {
			pupil := slices.IndexFunc(kinds, func(kind measure.Kind) bool { return kind.Label == label })
			meter.AddCrossLearnability(pupil, point.Generations)
		}
	}
	for _, probe := range e.Probes {
		meter.Add(probe.Measure())
	}
	return meter
}

func (p *planner) checkColumnNames(point scenario.Point, columns record.Columns) error {
	taken := map[string]bool{"learner": true, "replicate": true, "generation": true}
	for _, name := range slices.Concat(p.Keys, columns.Names()) {
		if taken[name] {
			return point.Blame("learners",
				"two columns would be called %q; rename the probe or the plugin's measure", name)
		}
		taken[name] = true
	}
	return nil
}

// share gives an experiment its key, and returns the earlier one with that key if there is one.
func (p *planner) share(point scenario.Point, e *Experiment) (*Experiment, error) {
	e.Key = keyOf(&e.Experiment)
	earlier := p.experiments[e.Key]
	if earlier != nil && !slices.Equal(earlier.Columns.Names(), e.Columns.Names()) {
		// The same learners under other names: the runs are alike, but their tables are not.
		e.Key = record.Hash([]any{e.Key, e.Columns.Names()})
		earlier = p.experiments[e.Key]
	}
	if earlier == nil {
		p.experiments[e.Key] = e
		return e, nil
	}
	if !sameLimits(earlier.Kinds, e.Kinds) {
		return nil, point.Blame("learners."+e.Kinds[0].Label+".limits",
			"its runs are shared with a condition that differs only in its limits; give both the same")
	}
	return earlier, nil
}

func sameLimits(a, b []Kind) bool {
	return slices.EqualFunc(a, b, func(x, y Kind) bool { return x.Spec.Limits == y.Spec.Limits })
}
