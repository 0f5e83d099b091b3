// Package agents is a population: who speaks to whom, what each earns, and who teaches the next
// generation. It does no I/O and names no algorithm; its speakers live in a [learners.Pool].
package agents

import (
	"slices"

	"patois/learners/language"
	"patois/learners/teaching"
)

// Rules say how a population lives. docs/models.md has the model.
type Rules struct {
	Seed uint64
	// Period has the settings of the first generation or, in a [Block], of the present one.
	Period
	// Schedule has the later periods, in order.
	Schedule []Period
	Production
	// Genes are the settings that a child inherits.
	Genes []Gene

	// Founders are those of any group that has none of its own in GroupFounders. All have one sort of source.
	Founders      Founders
	GroupFounders map[int]Founders
	// Space lists the meanings, if the scenario declares them. A hearer then has to recover the
	// meaning, where otherwise it has only to accept the utterance.
	Space []language.Phrase
	// Frequencies, if set, weights the meanings of the Space.
	Frequencies []float64
	// Tokens are the words that an edit may bring into a form.
	Tokens []string
	// Names, if set, has the name of each place in a fixed Network. They change no draw.
	Names []string

	// ExtraPlaces is the number of places that a run has besides its agents', for speakers that
	// measures make.
	ExtraPlaces int
}

// Periods returns the present period and the scheduled ones.
func (r *Rules) Periods() []Period { return append([]Period{r.Period}, r.Schedule...) }

// PeriodOf returns the period of a generation, which is not before the present one.
func (r *Rules) PeriodOf(generation int) *Period {
	period := &r.Period
	for i := range r.Schedule {
		if r.Schedule[i].From <= generation {
			period = &r.Schedule[i]
		}
	}
	return period
}

// Ever reports whether something holds in any period.
func (r *Rules) Ever(holds func(*Period) bool) bool {
	for i := range r.Schedule {
		if holds(&r.Schedule[i]) {
			return true
		}
	}
	return holds(&r.Period)
}

// Resides reports whether the population is ever given agents of a kind.
func (r *Rules) Resides(kind int) bool {
	return r.Ever(func(period *Period) bool { return period.Kinds[kind] > 0 })
}

// Closed reports whether no child is ever born.
func (r *Rules) Closed() bool {
	hasBirths := func(period *Period) bool { return period.Replace > 0 }
	return !r.Ever(hasBirths) && r.MostAgents() == r.Size
}

// MostAgents bounds the size of any generation. It is the sum of each group's greatest size.
func (r *Rules) MostAgents() int {
	starts := r.seatStarts()
	return starts[len(starts)-1]
}

// MostSentences bounds the sentences that any child hears.
func (r *Rules) MostSentences() int {
	var all []int
	for _, period := range r.Periods() {
		all = append(all, period.Sentences)
		all = append(all, period.KindSentences...)
	}
	for _, gene := range r.Genes {
		all = append(all, gene.Sentences...)
	}
	return slices.Max(all)
}

// FoundersOf returns those of a group.
func (r *Rules) FoundersOf(group int) Founders {
	own, hasOwn := r.GroupFounders[group]
	if hasOwn {
		return own
	}
	return r.Founders
}

// HasMeanings reports whether agents speak for meanings.
func (r *Rules) HasMeanings() bool {
	if len(r.Space) > 0 {
		return true
	}
	return r.Founders.Source != nil && len(r.Founders.Source.MeaningTokens()) > 0
}

// ChildNoise returns the noise through which every child, and every pupil that stands for one, hears.
func (r *Rules) ChildNoise() teaching.Noise { return teaching.Noise{Rate: r.Noise, Tokens: r.Tokens} }
