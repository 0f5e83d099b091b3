package plan

import (
	"errors"
	"slices"

	"patois/agents"
	"patois/core/scenario"
	"patois/learners"
	"patois/learners/language"
)

// This file has the settings of chains in which agents produce sets, as people do in a lab.

func producesSets(point scenario.Point) bool { return point.Transmission.Produce != 0 }

// addProduction gives rules that have their founders and meanings the sets that agents produce, if they do.
// Each period's Sentences then bounds the size of a set.
func addProduction(point scenario.Point, rules *agents.Rules) error {
	if !producesSets(point) {
		return checkWithoutSets(point)
	}
	rules.Production = agents.Production{
		Forms:        max(0, int(point.Transmission.Produce)),
		EveryMeaning: point.Transmission.Produce == scenario.EveryMeaning,
		Repeats:      !learners.ValueOr(point.Transmission.Distinct, true),
	}
	size := rules.Forms
	if rules.EveryMeaning {
		if err := checkEveryMeaning(point, rules); err != nil {
			return err
		}
		size = len(rules.Meanings())
	}
	rules.Sentences = size
	for i := range rules.Schedule {
		rules.Schedule[i].Sentences = size
	}
	faults := []error{checkInherited(point), addFoundersSets(point, rules)}
	for _, period := range point.Periods() {
		faults = append(faults, checkWithSets(period.Point, rules))
	}
	return errors.Join(faults...)
}

// addFoundersSets has founders hear their source's set as a child would, unless they are given their sentences.
func addFoundersSets(point scenario.Point, rules *agents.Rules) error {
	rules.Founders = hearingSet(rules.Founders, rules.Period)
	for group, founders := range rules.GroupFounders {
		rules.GroupFounders[group] = hearingSet(founders, rules.Period)
		if rules.GroupFounders[group].HearSet != rules.Founders.HearSet {
			return point.Blame("population.groups",
				"with transmission.produce, give sentences to the founders of every group or of none")
		}
	}
	return nil
}

func hearingSet(founders agents.Founders, period agents.Period) agents.Founders {
	founders.HearSet = founders.Whole || founders.AsChildren
	founders.Whole = founders.Whole && period.Bottleneck == 0 && !period.DropsHomonyms
	if founders.AsChildren {
		founders.Sentences = period.Sentences
	}
	return founders
}

// checkWithoutSets refuses, in any period, the keys that only a set can follow.
func checkWithoutSets(point scenario.Point) error {
	const reason = "it concerns the set that a parent produces, so it needs transmission.produce"
	for _, period := range point.Periods() {
		transmission := period.Transmission
		switch {
		case transmission.Distinct != nil:
			return period.Blame("transmission.distinct", reason)
		case transmission.Bottleneck > 0:
			return period.Blame("transmission.bottleneck", reason+"; or set transmission.sentences")
		case transmission.Filter == "homonyms":
			return period.Blame("transmission.filter", reason)
		}
	}
	return nil
}

func checkEveryMeaning(point scenario.Point, rules *agents.Rules) error {
	isUnlisted := func(source language.Source) bool { return source != nil && source.List() == nil }
	switch {
	case !rules.HasMeanings():
		return point.Blame("transmission.produce",
			"every_meaning needs the key meanings, or founders who hear pairs; or give a number of forms")
	case slices.ContainsFunc(rules.SourcesOf(0), isUnlisted):
		return point.Blame("transmission.produce",
			"every_meaning needs all the meanings of the founders' grammar, which is recursive or too large to list")
	case learners.ValueOr(point.Transmission.Distinct, false):
		return point.Blame("transmission.distinct",
			"with every_meaning, meanings may share a form; to keep those from the child, set filter: homonyms")
	}
	return nil
}

const hearsSet = "with transmission.produce a child hears its parent's set, or transmission.bottleneck items of it"

// checkInherited refuses a number of sentences that is inherited.
func checkInherited(point scenario.Point) error {
	for _, gene := range point.Genes {
		if !gene.IsParam() {
			return point.Blame("evolve."+gene.Name, "a number of sentences cannot evolve: "+hearsSet)
		}
	}
	return nil
}

// checkWithSets refuses the settings of a period that do not go with the rules' sets.
func checkWithSets(point scenario.Point, rules *agents.Rules) error {
	transmission := point.Transmission
	sentencesKeys := []string{"transmission.sentences"}
	for _, label := range point.Order("learners") {
		sentencesKeys = append(sentencesKeys, "learners."+label+".sentences")
	}
	for _, key := range sentencesKeys {
		if point.Text(key) != "" {
			return point.Blame(key, "remove it: "+hearsSet)
		}
	}
	switch {
	case transmission.Teachers != 1:
		return point.Blame("transmission.teachers", "a child has one teacher: "+hearsSet)
	case transmission.From == "transcript":
		return point.Blame("transmission.from", "a child cannot hear the transcript: "+hearsSet)
	case transmission.Bottleneck > rules.Sentences:
		return point.Blame("transmission.bottleneck", "%d is more than the %d items that an agent produces",
			transmission.Bottleneck, rules.Sentences)
	case transmission.Filter == "homonyms" && !rules.HasMeanings():
		return point.Blame("transmission.filter", "without meanings there are no homonyms")
	}
	return nil
}

// nobodyHearsSet is the idle rule of the keys that say what is heard of a set.
func nobodyHearsSet(p scenario.Point) string {
	foundersHearSet := func(group scenario.GroupPoint) bool {
		return group.Founders.Sentences == nil && group.Founders.State == nil
	}
	isHeard := teachesChildren(p) || slices.ContainsFunc(p.Parts(), foundersHearSet)
	return when(!isHeard, onlyFounders+", and they hear no set")
}

func noHomonyms(p scenario.Point) string {
	hasCorpus := func(group scenario.GroupPoint) bool { return group.Founders.Corpus != nil }
	distinct := p.Transmission.Produce > 0 && learners.ValueOr(p.Transmission.Distinct, true)
	if distinct && !slices.ContainsFunc(p.Parts(), hasCorpus) {
		return "the forms of a set are distinct"
	}
	return nobodyHearsSet(p)
}
