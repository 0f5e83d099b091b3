package plan

import (
	"slices"

	"patois/core/scenario"
)

func (p *planner) note(subject string, texts ...string) {
	for _, text := range texts {
		if text = subject + ": " + text; !slices.Contains(p.Notes, text) {
			p.Notes = append(p.Notes, text)
		}
	}
}

func (p *planner) addNotes() {
	for _, c := range p.Conditions {
		p.note(c.Learner, c.Meter.Notices...)
		for i, kind := range c.Kinds {
			if len(c.Kinds) == 1 { // twins share an experiment, which has the first one's name
				kind.Label = c.Learner
			}
			p.note(kind.Label, kind.Notes...)
			for _, test := range c.Probes {
				if c.Rules.Kinds[i] > 0 && !test.Task.Fits(kind.Info) {
					p.note(kind.Label, "it cannot take the probe "+test.Name+", whose columns leave its agents out")
				}
			}
		}
	}
	checked := map[string]bool{}
	for _, e := range p.Experiments {
		for _, test := range e.Probes {
			if !checked[test.Name] && e.Rules.Prompted() && !hasMeaning(test.Task.Items()[0][0]) {
				p.note("probes."+test.Name, "its items have no meanings, though agents learn only forms with meanings")
			}
			checked[test.Name] = checked[test.Name] || e.Rules.Prompted()
		}
	}
	for _, idle := range idleSettings {
		if slices.ContainsFunc(p.Points, idle.given) && !slices.ContainsFunc(p.Points, idle.applies) {
			p.note(idle.key, "it has no effect, as "+idle.reason)
		}
	}
}

func converses(p scenario.Point) bool { return p.Population.Size > 1 && p.Population.Interactions > 0 }
func breeds(p scenario.Point) bool    { return p.Generations > 0 }

// idleSettings are those that others can leave with nothing to do. They get a note and not an error,
// so that any scenario can be cut down to a chain, or to its founders, with one override.
var idleSettings = []struct {
	key, reason    string
	given, applies func(scenario.Point) bool
}{
	{
		"population.selection", "nobody converses, so parents are drawn uniformly",
		func(p scenario.Point) bool {
			return p.Population.Size > 1 && p.Population.Selection != "none" && breeds(p)
		}, converses,
	},
	{
		"population.background_fitness", "no parent is chosen by its payoff",
		func(p scenario.Point) bool { return p.Population.BackgroundFitness > 0 },
		func(p scenario.Point) bool { return converses(p) && breeds(p) && p.Population.Selection != "none" },
	},
	{"population.replace", "there are only founders", func(p scenario.Point) bool { return p.Population.Replace != nil }, breeds},
	{"transmission.noise", "there are only founders", func(p scenario.Point) bool { return p.Transmission.Noise > 0 }, breeds},
	{
		"transmission.teachers", "no child has several agents to learn from",
		func(p scenario.Point) bool { return p.Transmission.Teachers != 1 },
		func(p scenario.Point) bool { return breeds(p) && p.Population.Size > 1 },
	},
}
