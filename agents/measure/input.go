package measure

import (
	"context"
	"slices"
	"strings"
	"sync"

	"patois/agents"
	"patois/learners/language"
)

// An Input is what one agent learned from. It is safe for concurrent use.
type Input struct {
	*language.Listing
	words func() wordSet
	// forms has each form with a space after every token, sorted so as to find prefixes.
	forms func() []string
}

// NewInput returns the input of an agent that heard these utterances.
func NewInput(heard []*language.Utterance) *Input {
	in := &Input{Listing: language.Count(heard)}
	in.words = sync.OnceValue(func() wordSet { return wordsOf(in.Utterances) })
	in.forms = sync.OnceValue(in.listForms)
	return in
}

func (in *Input) listForms() []string {
	forms := each(in.Utterances, func(u *language.Utterance) string { return u.Form.Spaced() })
	slices.Sort(forms)
	return forms
}

// Has reports whether u was heard. One without a meaning counts if its form was, with any meaning.
func (in *Input) Has(u *language.Utterance) bool {
	if u.Meaning != "" {
		return in.Holds(u)
	}
	_, found := slices.BinarySearch(in.forms(), u.Form.Spaced())
	return found
}

// unheard returns the part of a listing that was not heard.
func (in *Input) unheard(l *language.Listing) *language.Listing {
	return l.Filter(func(u *language.Utterance) bool { return !in.Holds(u) })
}

// HasPrefix reports whether any form that was heard starts with u's.
func (in *Input) HasPrefix(u *language.Utterance) bool {
	forms := in.forms()
	prefix := u.Form.Spaced()
	at, _ := slices.BinarySearch(forms, prefix)
	return at < len(forms) && strings.HasPrefix(forms[at], prefix)
}

// KnowsWords reports whether every token of u's form and meaning was heard.
func (in *Input) KnowsWords(u *language.Utterance) bool { return in.words().covers(u) }

// A wordSet holds tokens of forms and of meanings alike.
type wordSet map[string]bool

func wordsOf(utterances []*language.Utterance) wordSet {
	words := wordSet{}
	for _, u := range utterances {
		for _, phrase := range []language.Phrase{u.Form, u.Meaning} {
			for word := range phrase.All() {
				words[word] = true
			}
		}
	}
	return words
}

func (words wordSet) covers(u *language.Utterance) bool {
	for _, phrase := range []language.Phrase{u.Form, u.Meaning} {
		for word := range phrase.All() {
			if !words[word] {
				return false
			}
		}
	}
	return true
}

// Watched returns the places of the newborn whose exchanges the meter needs, as part of their input.
func (m *Meter) Watched(block *agents.Block, run *agents.Run) []uint32 {
	needsInput := func(measure placedMeasure) bool { return measure.NeedsInput && measure.Unfit == "" }
	if !block.HasNewborn() || !slices.ContainsFunc(m.measures, needsInput) {
		return nil
	}
	var places []uint32
	for _, p := range m.parts {
		for _, agent := range p.drawFromRun(block, run, m.Agents, true) {
			places = append(places, uint32(agent.Place))
		}
	}
	return places
}

// haveOneInput reports whether all the newborn of a block have heard the same: one corpus, whole.
func haveOneInput(block *agents.Block) bool {
	return block.Generation == 0 && block.Founders.Whole && block.GroupFounders == nil && !block.LearnsWhileTalking()
}

// Inputs returns the input of each of [Survey.Newborn]. It returns none where nobody knows what they
// heard: for founders that were restored, and for a closed group after its first generation.
func (s *Survey) Inputs(ctx context.Context) ([]*Input, error) {
	restored := s.Generation == 0 && s.Founders.Restored()
	if s.now.inputs != nil || restored || !s.HasNewborn() {
		return s.now.inputs, nil
	}
	births := each(s.Newborn(), Agent.birth)
	allAlike := haveOneInput(s.Block) && len(births) > 0
	if allAlike {
		births = births[:1]
	}
	inputs := make([]*Input, len(births))
	err := s.Split(ctx, len(births), s.MostHeard(), func(ctx context.Context, from, to int) error {
		heard, err := s.Heard(ctx, births[from:to]...)
		if err != nil {
			return err
		}
		for i, utterances := range heard {
			agent := s.Newborn()[from+i]
			told, err := s.Told(agent.Run, agent.Place)
			if err != nil {
				return err
			}
			inputs[from+i] = NewInput(append(utterances, told...))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.now.inputs = inputs
	if allAlike {
		s.now.inputs = slices.Repeat(s.now.inputs, len(s.Newborn()))
	}
	return s.now.inputs, nil
}
