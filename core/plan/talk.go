package plan

import (
	"slices"

	"patois/core/scenario"
	"patois/learners"
)

// checkTranscript refuses children who are to learn from a transcript that cannot serve.
func checkTranscript(point scenario.Point) error {
	teachers := point.Transmission.Teachers
	switch {
	case point.Transmission.From != "transcript":
		return nil
	case !converses(point) && point.Generations > 0:
		return point.Blame("transmission.from",
			"nobody converses, so there is no transcript; raise population.size or population.interactions")
	case teachers != 1 && teachers != scenario.AllTeachers:
		return point.Blame("transmission.teachers", "a child who learns from the transcript hears everyone")
	}
	return nil
}

// updatingKinds says, of each kind, whether it learns while it talks. It refuses a population in which no
// learner could.
func (p *planner) updatingKinds(point scenario.Point, kinds []Kind, pop population) ([]bool, error) {
	if !point.Population.LearnWhileTalking {
		return nil, nil
	}
	updates := make([]bool, len(kinds))
	for i := range pop.labels {
		updates[i] = kinds[i].Can(learners.Update)
	}
	// A sweep of a mix may reach a point at which only the committed are left.
	isAbsentUpdater := func(label string) bool {
		return !slices.Contains(pop.labels, label) && p.cards[point.Learners[label].Plugin].Can(learners.Update)
	}
	if slices.Contains(updates, true) || slices.ContainsFunc(mixedLabels(point), isAbsentUpdater) {
		return updates, nil
	}
	return nil, point.Blame("population.learn_while_talking",
		"it needs the ability update, which %s lacks with these params (see patois plugin list)", pop.name())
}
