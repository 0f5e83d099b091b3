package learners

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"patois/learners/language"
	"patois/learners/random"
)

// NewPool opens a learner in this process, as a plugin's server does, with that many empty slots.
func NewPool(definition Definition, setup Setup, slots int) (Pool, error) {
	learner, err := definition.Open(setup)
	if err != nil {
		return nil, err
	}
	return &localPool{learner: learner, borrows: definition.Borrows, speakers: make([]Speaker, slots)}, nil
}

type localPool struct {
	learner  Learner
	borrows  bool
	speakers []Speaker
	scratch  sync.Pool
}

func (p *localPool) Traits() (traits Traits) {
	if lister, ok := p.learner.(Lister); ok {
		traits.Candidates = lister.Candidates()
	}
	if lexicon, ok := p.learner.(Lexicon); ok {
		traits.Vocabulary = lexicon.Vocabulary()
	}
	if noter, ok := p.learner.(Noter); ok {
		traits.Notes = noter.Notes()
	}
	if limiter, ok := p.learner.(Limiter); ok {
		traits.Lacks = limiter.Lacks()
	}
	return traits
}

func (p *localPool) Learn(ctx context.Context, lessons Lessons) error {
	rng := random.New(0)
	return p.eachPassage(lessons.Heard, func(i int, heard []*language.Utterance) (err error) {
		if !p.borrows {
			heard = slices.Clone(heard)
		}
		rng.Seed(lessons.Seeds[i])
		p.speakers[lessons.Into[i]], err = p.learner.Learn(ctx, heard, rng)
		return err
	})
}

func (p *localPool) Restore(_ context.Context, into []Slot, texts []string, seeds []uint64) error {
	restorer, err := as[Restorer](p.learner, Restore)
	for i := 0; i < len(into) && err == nil; i++ {
		p.speakers[into[i]], err = restorer.Restore(texts[i], random.New(seeds[i]))
	}
	return err
}

func (p *localPool) Speak(_ context.Context, speech Speech) ([]*language.Utterance, error) {
	return p.appendSpeech(make([]*language.Utterance, 0, speech.Len()), speech)
}

func (p *localPool) Explain(_ context.Context, heard []*language.Utterance, seed uint64) (string, error) {
	explainer, err := as[Explainer](p.learner, Explain)
	if err != nil {
		return "", err
	}
	return explainer.Explain(heard, random.New(seed))
}

func (p *localPool) Close(context.Context) error {
	clear(p.speakers)
	return nil
}

// eachPassage calls use with each passage in turn. The slice is valid only during the call.
func (p *localPool) eachPassage(speech Speech, use func(i int, passage []*language.Utterance) error) error {
	var passage []*language.Utterance
	var meanings []language.Phrase
	rng, start := random.New(0), 0
	for i, count := range speech.Counts {
		end := start + int(count)
		if len(speech.Speakers) == 0 {
			passage = speech.Given[start:end:end]
		} else {
			if len(speech.Meanings) > 0 {
				meanings = speech.Meanings[start:end:end]
			}
			passage = resize(passage, int(count))
			rng.Seed(speech.Seeds[i])
			if err := p.speakers[speech.Speakers[i]].Speak(rng, meanings, passage); err != nil {
				return err
			}
			for k, meaning := range meanings {
				if passage[k].Meaning != meaning {
					return fmt.Errorf("asked for the meaning %q, it spoke for %q", meaning, passage[k].Meaning)
				}
			}
		}
		if err := use(i, passage); err != nil {
			return err
		}
		start = end
	}
	return nil
}

func (p *localPool) appendSpeech(said []*language.Utterance, speech Speech) ([]*language.Utterance, error) {
	err := p.eachPassage(speech, func(_ int, passage []*language.Utterance) error {
		said = append(said, passage...)
		return nil
	})
	return said, err
}

// as returns value as the interface that an ability promises.
func as[T any](value any, ability Ability) (T, error) {
	able, ok := value.(T)
	if !ok {
		return able, fmt.Errorf("%T lacks the ability %q", value, ability)
	}
	return able, nil
}

// resize returns a slice of n elements, with any contents, that reuses s where it can.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
