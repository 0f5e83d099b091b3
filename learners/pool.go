package learners

import (
	"context"
	"slices"

	"patois/learners/language"
)

// A Slot is a numbered place for one speaker in a pool. Filling it frees the speaker that it held.
type Slot = uint32

// A Pool is the batched form of a learner: it holds many speakers, and one call serves many of
// them. No result depends on what else is in its call. Calls may be concurrent, so long as none
// fills a slot that another uses.
//
// The empty form is silence, and no utterance. Speak returns it, but Learn and Explain drop it from
// what is heard, and Judge rejects it with a log probability of -Inf, whatever the learner would do.
type Pool interface {
	Traits() Traits
	// Learn fills each slot with a speaker that learned from one passage.
	Learn(ctx context.Context, lessons Lessons) error
	// Restore fills into[i] with the speaker that texts[i] describes.
	Restore(ctx context.Context, into []Slot, texts []string, seeds []uint64) error
	// Speak returns the utterances of every passage, end to end.
	Speak(ctx context.Context, speech Speech) ([]*language.Utterance, error)
	Judge(ctx context.Context, hearing Hearing) (Verdicts, error)
	// Ask puts items[i] to speakers[i], as a question of the ability Interpret, Produce, Predict or
	// ScoreTokens.
	Ask(ctx context.Context, question Ability, speakers []Slot, items []*language.Utterance) ([]Answer, error)
	// Inspect returns the values of each fact, for those speakers.
	Inspect(ctx context.Context, speakers []Slot, facts ...Fact) ([]Values, error)
	// Explain shows how the learner would learn from heard with that seed.
	Explain(ctx context.Context, heard []*language.Utterance, seed uint64) (string, error)
	// Copy fills into[i] with the speaker in from[i]. Like Update and Talk, it needs the ability Update.
	Copy(ctx context.Context, from, into []Slot) error
	// Update fills each slot, in order, with what its speaker becomes by its part in an exchange.
	Update(ctx context.Context, updates Updates) error
	// Talk plays whole exchanges, in order. It gives what Speak, Judge or Ask, and Update would.
	Talk(ctx context.Context, exchanges Exchanges) (Outcomes, error)
	// Assign chooses the learners of later calls of Learn and Restore. It needs [Info.SharesPools], and
	// overlaps no other call.
	Assign(ctx context.Context, assignment Assignment) error
	// Close frees every speaker.
	Close(ctx context.Context) error
}

// Traits are what an opened learner says of itself, as a [Lister], [Lexicon], [Noter] or [Limiter].
type Traits struct {
	Candidates, Vocabulary, Notes []string
	Lacks                         []Ability
}

// Speech is a list of passages. Either it holds their utterances, or it names the pool's own
// speakers, and no sentence travels. Both ways give the same result.
type Speech struct {
	// Counts has the number of utterances in each passage.
	Counts []uint32
	// Given has the utterances, end to end, when there are no Speakers.
	Given []*language.Utterance
	// Speakers and Seeds have an entry for each passage, which is one call of Speak.
	Speakers []Slot
	Seeds    []uint64
	// Meanings has one entry for each utterance of the Speakers, or none when they speak freely.
	Meanings []language.Phrase
}

// Given returns the speech that holds these passages.
func Given(passages ...[]*language.Utterance) Speech {
	speech := Speech{Counts: make([]uint32, len(passages)), Given: slices.Concat(passages...)}
	for i, passage := range passages {
		speech.Counts[i] = uint32(len(passage))
	}
	return speech
}

// Len returns the number of utterances.
func (s Speech) Len() int {
	total := 0
	for _, count := range s.Counts {
		total += int(count)
	}
	return total
}

// Lessons has, for each child, its slot, the seed of its learning and one passage. No child fills the slot of a
// speaker of the passages.
type Lessons struct {
	Into  []Slot
	Seeds []uint64
	Heard Speech
}

// A Hearing puts speech before hearers.
type Hearing struct {
	Speech Speech
	// Hearers has an entry for each passage or, when Scattered, for each utterance.
	Hearers   []Slot
	Scattered bool
	// Scored asks for log probabilities too.
	Scored bool
}

// Verdicts has an entry for each utterance of a hearing.
type Verdicts struct {
	// Accepted is 1 or 0.
	Accepted []uint8
	LogProbs []float64
}

// NewVerdicts returns verdicts for the hearing, to be filled in.
func (h Hearing) NewVerdicts() Verdicts {
	verdicts := Verdicts{Accepted: make([]uint8, h.Speech.Len())}
	if h.Scored {
		verdicts.LogProbs = make([]float64, len(verdicts.Accepted))
	}
	return verdicts
}

// set fills in the verdicts from number start on.
func (v Verdicts) set(start int, verdicts ...Verdict) {
	accepted := v.Accepted[start:][:len(verdicts)]
	for i, verdict := range verdicts {
		accepted[i] = bit(verdict.Accept)
	}
	if v.LogProbs == nil {
		return
	}
	for i, verdict := range verdicts {
		v.LogProbs[start+i] = verdict.LogProb
	}
}

// bit returns 1 for true, and 0 for false.
func bit(truth bool) uint8 {
	if truth {
		return 1
	}
	return 0
}

// An Answer holds the best meanings of an item's form (Interpret), the one best form for its
// meaning (Produce), the tokens that may follow its form, with their probabilities (Predict), or only
// the probabilities of its own tokens (ScoreTokens).
type Answer struct {
	Phrases       []language.Phrase
	Probabilities []float64
}
