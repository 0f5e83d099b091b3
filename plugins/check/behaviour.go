package check

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/teaching"
)

// A behaviour is all that can be seen of a speaker: for each aspect, a list of observations. That of
// an inexact learner leaves out every number.
type behaviour map[string][]string

const verdictsAspect = "its verdicts"

func answersAspect(question learners.Ability) string { return "its answers to " + string(question) }

// questions returns those that the plugin declares.
func (d *driver) questions() []learners.Ability {
	all := []learners.Ability{learners.Interpret, learners.Produce, learners.Predict, learners.ScoreTokens}
	return slices.DeleteFunc(all, func(question learners.Ability) bool { return !d.info.Can(question) })
}

// observe has the speaker speak last. Speaking seeds Python's global generators, which would hide a
// draw from them in a call that has no rng.
func (d *driver) observe(speaker learners.Slot) behaviour {
	items := d.testItems()
	seen := behaviour{}
	seen[verdictsAspect] = d.printVerdicts(d.judge(speaker, teaching.Given(items)))
	for _, question := range d.questions() {
		seen[answersAspect(question)] = d.printAnswers(d.ask(question, speaker, items...))
	}
	// A description may be large, and a restored speaker need not have a curve.
	for _, fact := range d.info.Without(learners.Describe, learners.Curve).Facts() {
		values := d.inspect(fact, speaker)
		numbers := slices.Concat(values.NumberOf, slices.Concat(values.NumbersOf...))
		if d.info.Inexact {
			numbers = nil
		}
		seen["its "+fact.String()] = slices.Concat(values.Texts, printEach(numbers))
	}
	seen["what it says"] = printForms(d.speak(d.speech(speaker, 7, 24)))
	return seen
}

func printForms(said []*language.Utterance) []string {
	printed := make([]string, len(said))
	for i, u := range said {
		printed[i] = strconv.Quote(string(u.Form))
	}
	return printed
}

func (d *driver) printVerdicts(verdicts []learners.Verdict) []string {
	if d.info.Inexact {
		for i := range verdicts {
			verdicts[i].LogProb = 0
		}
	}
	return printEach(verdicts)
}

func (d *driver) printAnswers(answers []learners.Answer) []string {
	if d.info.Inexact {
		for i := range answers {
			answers[i].Probabilities = nil
		}
	}
	return printEach(answers)
}

func printEach[T any](values []T) []string {
	printed := make([]string, len(values))
	for i, value := range values {
		printed[i] = fmt.Sprintf("%+v", value)
	}
	return printed
}

// expectSame fails with the first difference, saying when it appeared. It looks at speech first.
func (d *driver) expectSame(before, after behaviour, when string) {
	aspects := slices.Sorted(maps.Keys(before))
	for _, aspect := range slices.Backward(aspects) {
		was := before[aspect]
		is := after[aspect]
		for i := range min(len(was), len(is)) {
			if was[i] != is[i] {
				d.failf("%s changed %s: first %.120s, then %.120s", aspect, when, was[i], is[i])
			}
		}
	}
}
