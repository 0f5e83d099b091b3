package learners

import (
	"context"
	"fmt"

	"patois/learners/language"
	"patois/learners/random"
)

// NewPool opens a learner in this process, as a plugin's server does, with that many empty slots.
func NewPool(definition Definition, setup Setup, slots int) (Pool, error) {
	learner, err := definition.Open(setup)
	if err != nil {
		return nil, err
	}
	return &localPool{definition: definition, learners: []Learner{learner}, speakers: make([]Speaker, slots)}, nil
}

// A localPool serves a batched call by calling a learner or its speakers for each item.
type localPool struct {
	definition Definition
	learners   []Learner
	speakers   []Speaker
	// assigned has the number of each slot's learner. It is nil while there is only one.
	assigned []uint32
}

func (p *localPool) Traits() Traits {
	var traits Traits
	if lister, ok := p.learners[0].(Lister); ok {
		traits.Candidates = lister.Candidates()
	}
	if lexicon, ok := p.learners[0].(Lexicon); ok {
		traits.Vocabulary = lexicon.Vocabulary()
	}
	if noter, ok := p.learners[0].(Noter); ok {
		traits.Notes = noter.Notes()
	}
	if limiter, ok := p.learners[0].(Limiter); ok {
		traits.Lacks = limiter.Lacks()
	}
	return traits
}

func (p *localPool) Restore(_ context.Context, into []Slot, texts []string, seeds []uint64) error {
	for i, slot := range into {
		restorer, err := as[Restorer](p.learnerOf(slot), Restore)
		if err != nil {
			return err
		}
		p.speakers[slot], err = restorer.Restore(texts[i], random.New(seeds[i]))
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *localPool) Explain(_ context.Context, heard []*language.Utterance, seed uint64) (string, error) {
	explainer, err := as[Explainer](p.learners[0], Explain)
	if err != nil {
		return "", err
	}
	return explainer.Explain(dropSilence(heard), random.New(seed))
}

func (p *localPool) Close(context.Context) error {
	clear(p.speakers)
	return nil
}

// as returns value as the interface that an ability promises.
func as[T any](value any, ability Ability) (T, error) {
	able, ok := value.(T)
	if !ok {
		return able, lacks(value, ability)
	}
	return able, nil
}

func lacks(value any, ability Ability) error {
	return fmt.Errorf("%T lacks the ability %q", value, ability)
}
