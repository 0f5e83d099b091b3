package inducer

import (
	"context"
	"fmt"
	"slices"

	"patois/learners/inducer/grammar"
	"patois/learners/language"
	"patois/learners/random"
)

// An invention is a plan to bring a language up to a target size with random strings.
type invention struct {
	target, shortest, longest int
	alphabet                  []string
}

// draw writes a random string over buffer, and returns it with its number of tokens.
func (v *invention) draw(buffer []byte, rng *random.Stream) ([]byte, int32) {
	form, length := buffer[:0], v.shortest+rng.IntN(v.longest-v.shortest+1)
	for range length {
		form = append(append(form, v.alphabet[rng.IntN(len(v.alphabet))]...), ' ')
	}
	return form[:len(form)-1], int32(length)
}

// finish works out the language of the workshop's rules and returns their speaker. Given an rng,
// it first invents what the language needs. An invented sentence is a rule like any other: where
// S is recursive, it brings more sentences with it.
func (w *workshop) finish(ctx context.Context, limits grammar.Limits, v invention, rng *random.Stream) (*speaker, error) {
	short := func(size float64) bool { return rng != nil && size < float64(v.target) && ctx.Err() == nil }
	incorporate := func(form language.Phrase, length int32) {
		w.rules = append(w.rules, grammar.Rule{Head: grammar.Start, Body: grammar.Body{Words: form, Len: length}})
	}
	var length int32

	w.chart.Begin(w.rules, limits, v.target)
	for w.chart.Complete() && short(float64(w.chart.Len())) {
		if w.form, length = v.draw(w.form, rng); !w.chart.Has(w.form) {
			incorporate(w.chart.Add(grammar.Start, w.form, length), length)
		}
	}
	if w.chart.Complete() {
		return newSpeaker(slices.Clone(w.rules), limits, w.chart.Language()), ctx.Err()
	}

	w.builder.Allow(w.rules)
	known, err := w.builder.Build(w.rules, limits)
	for err == nil && short(known.Size()) {
		w.form, length = v.draw(w.form, rng)
		if form := language.Phrase(w.form); !known.Contains(&language.Utterance{Form: form}) {
			incorporate(form, length)
			if known, err = w.builder.Build(w.rules, limits); err != nil {
				err = fmt.Errorf("%w, counting each invention towards min_language", err)
			}
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the language of a grammar of %d rules is too large: %w; set max_steps below %d or max_length below %d",
			len(w.rules), err, min(limits.Steps, 2*limits.Length), limits.Length)
	}
	return newSpeaker(slices.Clone(w.rules), limits, known), ctx.Err()
}
