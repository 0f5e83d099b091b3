package plan

import (
	"cmp"
	"errors"
	"slices"

	"patois/agents"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
)

// readPeriod returns the settings from some generation on, but for those that depend on the learners. It
// also returns the names that an edge list gives the places.
func (p *planner) readPeriod(change scenario.Change, files fileHashes) (agents.Period, []string, error) {
	population, transmission := change.Population, change.Transmission
	period := agents.Period{
		From:              change.Generation,
		Size:              population.Size,
		FixedKinds:        !population.InheritKind,
		Contact:           population.Contact,
		Replace:           learners.ValueOr(population.Replace, population.Size),
		Interactions:      population.Interactions,
		Selection:         population.Selection == "proportional",
		BackgroundFitness: population.BackgroundFitness,
		Sentences:         transmission.Sentences,
		Bottleneck:        transmission.Bottleneck,
		DropsHomonyms:     transmission.Filter == "homonyms",
		Teachers:          int(transmission.Teachers),
		FromTranscript:    transmission.From == "transcript",
		FromSource:        transmission.From == "source",
		Noise:             transmission.Noise,
	}
	if transmission.Teachers == scenario.AllTeachers {
		period.Teachers = agents.Everyone
	}
	for _, group := range change.Groups {
		period.Groups = append(period.Groups, agents.Group{Name: group.Name, Size: group.Population.Size})
	}
	var tooMany error
	if period.Replace > period.Size {
		tooMany = change.Blame("population.replace", "%d is more than the %d agents", period.Replace, period.Size)
	}
	network, badNetwork := p.readNetworks(change.Point, period.Groups, files)
	period.Network = network.network
	period.Ties = network.ties
	return period, network.names, errors.Join(tooMany, badNetwork, checkTranscript(change.Point))
}

// checkChange refuses an entry of a schedule that cannot follow the settings before it.
func checkChange(before scenario.Point, change scenario.Change) error {
	sameSize := func(a, b scenario.GroupPoint) bool { return a.Population.Size == b.Population.Size }
	sameMix := func(a, b scenario.GroupPoint) bool {
		return record.Hash(a.Population.Mix) == record.Hash(b.Population.Mix)
	}
	key := "schedule." + change.Entry
	switch {
	case !slices.EqualFunc(before.Parts(), change.Parts(), sameSize) && change.Population.Network != nil:
		return change.Blame(key, "a population on a network cannot change its size, as the network ties its places")
	case !slices.EqualFunc(before.Parts(), change.Parts(), sameMix) && change.Population.InheritKind:
		return change.Blame(key, "a new mix needs population.inherit_kind: false, as a child is otherwise of "+
			"its parent's kind")
	case change.Transmission.From == "transcript" && !converses(before):
		return change.Blame(key, "nobody converses in the generation before, so there is no transcript")
	}
	return nil
}

// checkFromSource refuses children who are to hear a source that the founders lack, or to hear teachers too.
func checkFromSource(point scenario.Point, founders agents.Founders) error {
	switch {
	case point.Transmission.From != "source":
		return nil
	case founders.Source == nil:
		return point.Blame("transmission.from", "the founders have no source; give them random, corpus or grammar")
	case point.Transmission.Teachers != 1:
		return point.Blame("transmission.teachers", "a child who hears the founders' source has no teachers")
	}
	return nil
}

// addKinds gives the period with some number its settings that depend on an experiment's kinds.
func (p *planner) addKinds(
	e *Experiment, pop population, number int, point scenario.Point, period *agents.Period,
) error {
	pop.countKinds(number, period, len(e.Kinds))
	hasOwn := func(kind Kind) bool { return point.Learners[kind.Label].Sentences != nil }
	if slices.ContainsFunc(e.Kinds, hasOwn) {
		for _, kind := range e.Kinds {
			sentences := learners.ValueOr(point.Learners[kind.Label].Sentences, period.Sentences)
			period.KindSentences = append(period.KindSentences, sentences)
		}
	}
	var err error
	period.Updates, err = p.updatingKinds(point, e.Kinds, pop)
	return err
}

// describeChanges returns a point's schedule as it is stored.
func describeChanges(point scenario.Point) []record.Change {
	var all []record.Change
	for _, change := range point.Changes {
		stored := record.Change{Generation: change.Generation}
		for _, key := range change.Keys {
			stored.Settings = append(stored.Settings, key+": "+cmp.Or(change.Text(key), "left out"))
		}
		all = append(all, stored)
	}
	return all
}
