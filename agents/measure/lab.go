package measure

import (
	"math"
	"slices"

	"patois/agents"
	"patois/core/record"
	"patois/learners"
	"patois/learners/language"
)

// This file has the statistics that labs report of a chain. They need only what was produced, so they
// apply to people as to agents.

// A labStatistic is one number about an output, given the set that came before it.
type labStatistic struct {
	name   string
	unit   record.Unit
	better record.Direction
	needs  labNeed
	of     func(labSets) float64
}

// A labNeed is what a statistic takes besides the output's forms.
type labNeed int

const (
	onlyForms labNeed = iota
	withPrevious
	withMeanings
)

var labStatistics = []labStatistic{
	{"transmission_error", record.Share, record.Lower, withPrevious, transmissionError},
	{"reproduction", record.Share, record.Higher, withPrevious, reproduction},
	{"output_diversity", record.Bits, "", onlyForms, outputDiversity},
	{"length", record.Tokens, "", onlyForms, meanLength},
	{"compressibility", record.Saving, "", onlyForms, compressibility},
	{"structure", record.ZScore, record.Higher, withMeanings, structure},
}

func (s labStatistic) column() record.Column {
	return record.Column{Name: s.name, Measure: s.name, Unit: s.unit, Better: s.better}
}

// labSets are what a statistic is taken of.
type labSets struct {
	previous *language.Listing
	// output is sorted, so that its order decides nothing. It has no silence.
	output []*language.Utterance
	// unanswered has the meanings for which the output was silent.
	unanswered []language.Phrase
	seed       uint64
}

func newLabSets(previous *language.Listing, output []*language.Utterance, seed uint64) labSets {
	sets := labSets{previous: previous, seed: seed}
	for _, u := range slices.SortedFunc(slices.Values(output), language.Compare) {
		if !u.Silent() {
			sets.output = append(sets.output, u)
		} else if u.Meaning != "" {
			sets.unanswered = append(sets.unanswered, u.Meaning)
		}
	}
	return sets
}

// LabColumns declares the values of [Lab].
func LabColumns() record.Columns {
	return each(labStatistics, labStatistic.column)
}

// Lab returns a value for each of [LabColumns], of one generation's output after the previous one's, which
// may be nil. A value is NaN where it does not apply. The order of neither set matters.
func Lab(previous, output []*language.Utterance, seed uint64) []float64 {
	sets := newLabSets(language.Count(previous), output, seed)
	return each(labStatistics, func(statistic labStatistic) float64 { return statistic.of(sets) })
}

// mostSought bounds the forms without a meaning whose nearest is sought, as each is compared with all.
const mostSought = 200

// transmissionError is the mean normalised edit distance from each form to the nearest previous form of
// the same meaning, if there is one. Silence for a meaning is at distance 1.
func transmissionError(sets labSets) float64 {
	output := sets.output
	if len(output) > mostSought && output[0].Meaning == "" {
		output = learners.AppendPicked(nil, output, agents.Choose(mostSought, len(output), sets.seed))
	}
	earlier := sets.previous.Utterances
	spellings := spell(slices.Concat(output, earlier))
	formsOf := map[language.Phrase][]string{}
	for i, u := range earlier {
		formsOf[u.Meaning] = append(formsOf[u.Meaning], spellings[len(output)+i])
	}
	var sum, count float64
	for i, u := range output {
		if formsOf[u.Meaning] == nil {
			continue
		}
		count++
		if !sets.previous.Holds(u) {
			sum += distanceToNearest(spellings[i], formsOf[u.Meaning])
		}
	}
	for _, meaning := range sets.unanswered {
		if formsOf[meaning] != nil {
			count++
			sum++
		}
	}
	return sum / count
}

func distanceToNearest(spelling string, others []string) float64 {
	nearest := 1.0
	for _, other := range others {
		nearest = min(nearest, normalisedDistance(spelling, other))
	}
	return nearest
}

// reproduction is the share of the previous set that the output has too, with the same meaning.
func reproduction(sets labSets) float64 {
	produced := language.Count(sets.output)
	return sets.previous.Filter(produced.Holds).Total() / sets.previous.Total()
}

func outputDiversity(sets labSets) float64 {
	if len(sets.output) == 0 {
		return math.NaN()
	}
	return formEntropy(language.Count(sets.output))
}

func meanLength(sets labSets) float64 {
	tokens := 0
	for _, u := range sets.output {
		tokens += u.Form.Len()
	}
	return float64(tokens) / float64(len(sets.output))
}
