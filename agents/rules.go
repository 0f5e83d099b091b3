// Package agents is a population: who speaks to whom, what each earns, and who teaches the next
// generation. It does no I/O and names no algorithm; its speakers live in a [learners.Pool].
package agents

import (
	"slices"

	"patois/learners/language"
	"patois/learners/teaching"
)

// Everyone, as a number of teachers, draws a new teacher for each sentence.
const Everyone = -1

// Rules say how a population lives. docs/models.md has the model.
type Rules struct {
	Seed uint64
	Size int
	// Kinds has the number of founders of each kind of learner. They sum to Size.
	Kinds    []int
	Founders Founders
	// Space lists the meanings, if the scenario declares them. A hearer then has to recover the
	// meaning, where otherwise it has only to accept the utterance.
	Space []language.Phrase
	// Tokens are the words that an edit may bring into a form.
	Tokens []string

	Interactions      int
	Selection         bool
	BackgroundFitness float64
	// Replace is the number of agents replaced in a generation, from 0, for a closed group, to Size.
	Replace int
	// Updates, if set, says of each kind whether it learns from its exchanges.
	Updates []bool
	// Network, if set, limits whom an agent talks to and learns from.
	Network Network
	// Ties, if set, has the weights of each place's ties in a fixed Network.
	Ties []*Ties
	// Names, if set, has the name of each place in a fixed Network. They change no draw.
	Names []string

	Sentences int
	// Teachers is the number of a child's teachers, or Everyone.
	Teachers int
	// FromTranscript has a child hear what was said in the last generation, in place of its teachers.
	FromTranscript bool
	// Noise is the chance that a child, or a hearer in a talk that agents learn from, hears a sentence with
	// one token edited.
	Noise float64

	// ExtraPlaces is the number of places that a run has besides its agents', for speakers that
	// measures make.
	ExtraPlaces int
}

// Converses reports whether any agent speaks to another.
func (r *Rules) Converses() bool { return r.Size > 1 && r.Interactions > 0 }

// LearnsWhileTalking reports whether any agent changes with its exchanges.
func (r *Rules) LearnsWhileTalking() bool { return r.Converses() && slices.Contains(r.Updates, true) }

// Closed reports whether nobody is ever replaced.
func (r *Rules) Closed() bool { return r.Replace == 0 }

// HasMeanings reports whether agents speak for meanings.
func (r *Rules) HasMeanings() bool {
	if len(r.Space) > 0 {
		return true
	}
	return r.Founders.Source != nil && len(r.Founders.Source.MeaningTokens()) > 0
}

// ChildNoise returns the noise through which every child, and every pupil that stands for one, hears.
func (r *Rules) ChildNoise() teaching.Noise { return teaching.Noise{Rate: r.Noise, Tokens: r.Tokens} }
