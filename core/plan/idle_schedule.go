package plan

import (
	"encoding/json"
	"maps"
	"slices"

	"patois/core/scenario"
)

const runsEndBefore = "the runs end before that generation"

// noteIdleChanges gives a note to each entry of the schedule, and each key of one, that is there in vain.
func (p *planner) noteIdleChanges() {
	for _, change := range p.Points[0].Changes {
		subject := "schedule." + change.Entry
		reaches := func(point scenario.Point) bool { return point.Generations >= change.Generation }
		if !slices.ContainsFunc(p.Points, reaches) {
			p.note(subject, "it has no effect, as "+runsEndBefore)
			continue
		}
		for _, key := range change.Keys {
			reason := p.idleChangeReason(change.Generation, key)
			if reason != "" {
				p.note(subject, key+" has no effect, as "+reason)
			}
		}
	}
}

// idleChangeReason says why the change of a key in some generation has no effect at any point. It is empty
// if it has one.
func (p *planner) idleChangeReason(generation int, key string) string {
	reason := ""
	for _, point := range p.Points {
		isEntry := func(change scenario.Change) bool { return change.Generation == generation }
		number := slices.IndexFunc(point.Changes, isEntry)
		if number < 0 {
			continue
		}
		reason = whyIdleChange(point, number, key)
		if reason == "" {
			break
		}
	}
	return reason
}

// whyIdleChange is idleChangeReason for the change with some number at one point.
func whyIdleChange(point scenario.Point, number int, key string) string {
	before := point
	if number > 0 {
		before = point.Changes[number-1].Point
	}
	later := point.Changes[number:]
	if later[0].Generation > point.Generations {
		return runsEndBefore
	}
	if maps.EqualFunc(valuesAt(before, key), valuesAt(later[0].Point, key), slices.Equal) {
		return "it has that value already"
	}
	for _, rule := range idleRules {
		hasEffect := func(change scenario.Change) bool { return rule.idle(change.Point) == "" }
		if scenario.Within(key, rule.key) && !slices.ContainsFunc(later, hasEffect) {
			return rule.idle(later[0].Point)
		}
	}
	return ""
}

// valuesAt returns a point's settings at a key and below it.
func valuesAt(point scenario.Point, key string) flatSettings {
	flat := flatten("", point.Settings)
	maps.DeleteFunc(flat, func(other string, _ json.RawMessage) bool { return !scenario.Within(other, key) })
	return flat
}
