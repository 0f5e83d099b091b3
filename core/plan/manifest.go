package plan

import (
	"patois/core/record"
	"patois/core/scenario"
)

// Manifest returns what a results folder must know of the plan. Its Source and Added are
// folders as they were given, and its Provenance is left for the caller to fill.
func (p *Plan) Manifest() *record.Manifest {
	m := &record.Manifest{
		Name:        p.Name,
		Description: p.Description,
		Source:      p.Folder.Dir,
		Shipped:     p.Folder.Shipped != nil,
		Added:       map[string]string{},
		Plugins:     map[string]string{},
		Inputs:      p.Inputs,
		RankBy:      p.RankBy,
		Measures:    p.Conditions[0].Point.Measures,
		Notes:       p.Notes,
		Replicates:  p.Replicates,
		Keys:        p.Keys,
		Experiments: map[string]*record.Experiment{},
		Observed:    p.Observed,
		Published:   p.Published,
	}
	for _, e := range p.Experiments {
		stored := e.Experiment
		m.Experiments[e.Key] = &stored
	}
	for _, c := range p.Conditions {
		m.Conditions = append(m.Conditions, record.Condition{
			Learner:    c.Learner,
			Values:     c.Point.Values,
			Key:        c.Key,
			Experiment: m.Experiments[c.Key],
		})
		for _, kind := range c.Kinds {
			m.Plugins[kind.Label] = kind.Fingerprint
			dir := p.Folder.Holding(kind.Spec.Plugin).Dir
			if dir != p.Folder.Dir && !kind.BuiltIn {
				m.Added[scenario.CleanName(kind.Spec.Plugin)] = dir
			}
		}
		if len(c.Kinds) == 1 { // the same learner under two names has one experiment, with one label
			m.Plugins[c.Learner] = c.Kinds[0].Fingerprint
		}
	}
	return m
}
