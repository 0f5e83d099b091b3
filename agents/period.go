package agents

import "slices"

// Everyone, as a number of teachers, draws a new teacher for each sentence.
const Everyone = -1

// A Period has the settings that hold from one generation on, until a schedule changes them.
type Period struct {
	From int
	Size int
	// Kinds has the number of agents of each kind of learner. They sum to Size. Unless FixedKinds is
	// set, they count only for the founders, as a child is of its parent's kind.
	Kinds      []int
	FixedKinds bool
	// Groups, if set, divide the places and the Kinds among them, in order.
	Groups []Group
	// Contact is the chance that a hearer or a teacher is of another group.
	Contact float64

	Interactions      int
	Selection         bool
	BackgroundFitness float64
	// Replace is the number of agents replaced in a generation, from 0, for a closed group, to Size.
	Replace int
	// Updates, if set, says of each kind whether it learns from its exchanges.
	Updates []bool
	// Network, if set, limits whom an agent talks to and learns from within its group.
	Network Network
	// Ties, if set, has the weights of each place's ties in a fixed Network.
	Ties []*Ties

	// Sentences is the number that a child hears, unless KindSentences has one for each kind. Where agents
	// produce sets, it bounds the size of one.
	Sentences     int
	KindSentences []int
	// Bottleneck, if above 0, is the number of a set's items that are drawn for a child to hear.
	Bottleneck int
	// DropsHomonyms leaves each form among those items with one meaning.
	DropsHomonyms bool
	// Teachers is the number of a child's teachers, or Everyone.
	Teachers int
	// FromTranscript has a child hear what was said in the last generation, in place of its teachers.
	FromTranscript bool
	// FromSource has a child hear the source of its group's founders, in place of its teachers.
	FromSource bool
	// Noise is the chance that a child, or a hearer in a talk that agents learn from, hears a sentence with
	// one token edited.
	Noise float64
}

// Converses reports whether any agent speaks to another.
func (p *Period) Converses() bool { return p.Size > 1 && p.Interactions > 0 }

// LearnsWhileTalking reports whether any agent changes with its exchanges.
func (p *Period) LearnsWhileTalking() bool { return p.Converses() && slices.Contains(p.Updates, true) }

// TalksStepwise reports whether agents learn from exchanges that no one plugin can play whole.
func (p *Period) TalksStepwise() bool {
	return p.LearnsWhileTalking() && (len(p.Kinds) > 1 || p.Noise > 0)
}

// SentencesFor returns the number that a child of some kind hears, unless it inherits another.
func (p *Period) SentencesFor(kind int) int {
	if p.KindSentences != nil {
		return p.KindSentences[kind]
	}
	return p.Sentences
}

// enterPeriod makes the block's rules those of its generation.
func (b *Block) enterPeriod() {
	b.eldersDivision = b.division
	period := b.PeriodOf(b.Generation)
	if period.From == b.From && b.division.starts != nil {
		return
	}
	rules := *b.Rules
	rules.Period = *period
	b.Rules = &rules
	b.division = period.divide()
	for _, run := range b.Runs {
		run.division = b.division
		run.ties = period.Ties
		run.neighbours = nil
		if period.Network != nil {
			run.neighbours = period.Network(period.Size, run.stream(0, forNetwork, 0))
		}
	}
}
