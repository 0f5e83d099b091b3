// Package rote is the plainest learner: it memorises what it hears, and generalises nothing.
//
// This file is the one to read before writing your own learner. The optional abilities are in
// abilities.go, state.go and update.go; bag.go and index.go hold the counts.
package rote

import (
	"context"
	"math"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// Plugin is the rote learner. It has no parameters.
var Plugin = learners.Define(learners.Info{
	Name:        "rote",
	Summary:     "Memorises what it hears, and says and accepts nothing else.",
	Version:     "2",
	SharesPools: true,
	Abilities: []learners.Ability{
		learners.Meanings, learners.Scores, learners.Interpret, learners.Produce, learners.Predict,
		learners.Describe, learners.Restore, learners.Name, learners.Entropy, learners.Update, learners.Deterministic,
	},
	Measures: []string{"language_size"},
	Scales:   map[string]learners.Scale{"language_size": {Unit: "utterances"}},
}, learner{}, open)

// A learner is its parameters, of which this one has none.
type learner struct{}

func open(params learner, _ learners.Setup) (learners.Learner, error) { return params, nil }

type pair struct{ meaning, form language.Phrase }

// Learn counts each utterance.
func (learner) Learn(_ context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	counts := map[pair]int{}
	for _, u := range heard {
		counts[pair{u.Meaning, u.Form}]++
	}
	return newSpeaker(counts), nil
}

type speaker struct {
	// all holds every utterance; the indexes hold those of one meaning, and of one form.
	all               *bag
	byMeaning, byForm index
}

func newSpeaker(counts map[pair]int) *speaker {
	entries := make([]entry, 0, len(counts))
	for p, count := range counts {
		entries = append(entries, entry{&language.Utterance{Meaning: p.meaning, Form: p.form}, count})
	}
	// The entries are sorted because no result may depend on the order of a map.
	slices.SortFunc(entries, func(a, b entry) int { return compare(a.Utterance, b.Utterance) })
	return &speaker{
		all:       bagOf(entries),
		byMeaning: indexOf(entries, func(e entry) language.Phrase { return e.Meaning }),
		byForm:    indexOf(entries, func(e entry) language.Phrase { return e.Form }),
	}
}

// heardFor returns the utterances heard with a meaning, or all of them if there is no meaning.
func (s *speaker) heardFor(meaning language.Phrase) *bag {
	if meaning == "" {
		return s.all
	}
	return s.byMeaning.get(meaning)
}

// Speak says each utterance as often as it was heard, and nothing for a meaning never heard.
func (s *speaker) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		var meaning language.Phrase
		if len(meanings) > 0 {
			meaning = meanings[i]
		}
		choices := s.heardFor(meaning)
		if choices.size() == 0 {
			said[i] = &language.Utterance{Meaning: meaning}
		} else {
			said[i] = choices.draw(rng)
		}
	}
	return nil
}

// Judge accepts what was heard. A form that comes without a meaning may have been heard with any.
func (s *speaker) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		withForm := s.byForm.get(u.Form)
		count := withForm.size()
		if u.Meaning != "" {
			count = withForm.timesHeard(u)
		}
		total := max(s.heardFor(u.Meaning).size(), 1)
		verdicts[i] = learners.Verdict{Accept: count > 0, LogProb: math.Log(float64(count) / float64(total))}
	}
	return nil
}
