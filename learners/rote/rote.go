// Package rote is the plainest learner: it memorises what it hears, and generalises nothing.
//
// This file is a whole learner, and the one to read before writing your own. The optional
// abilities are in abilities.go.
package rote

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// Plugin is the rote learner. It has no parameters.
var Plugin = learners.Define(learners.Info{
	Name:    "rote",
	Summary: "Memorises what it hears, and says and accepts nothing else.",
	Version: "1",
	Abilities: []learners.Ability{
		learners.Meanings, learners.Scores, learners.Interpret, learners.Produce, learners.Predict,
		learners.Describe, learners.Restore, learners.Name, learners.Entropy,
	},
	Measures: []string{"language_size"},
	Borrows:  true,
}, struct{}{}, func(struct{}, learners.Setup) (learners.Learner, error) { return learner{}, nil })

type learner struct{}

type pair struct{ meaning, form language.Phrase }

// Learn counts each utterance. An empty form for a meaning is silence, and teaches nothing.
func (learner) Learn(_ context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	counts := map[pair]int{}
	for _, u := range heard {
		if u.Form != "" || u.Meaning == "" {
			counts[pair{u.Meaning, u.Form}]++
		}
	}
	return newSpeaker(counts), nil
}

type speaker struct {
	counts map[pair]int
	// all holds every utterance; the maps hold those of one meaning, and of one form.
	all               bag
	byMeaning, byForm map[language.Phrase]bag
}

func newSpeaker(counts map[pair]int) *speaker {
	s := &speaker{counts: counts, byMeaning: map[language.Phrase]bag{}, byForm: map[language.Phrase]bag{}}
	// The pairs are sorted because no result may depend on the order of a map.
	for _, p := range slices.SortedFunc(maps.Keys(counts), func(a, b pair) int {
		return cmp.Or(cmp.Compare(a.meaning, b.meaning), cmp.Compare(a.form, b.form))
	}) {
		u := &language.Utterance{Meaning: p.meaning, Form: p.form}
		s.all = s.all.with(u, counts[p])
		s.byMeaning[p.meaning] = s.byMeaning[p.meaning].with(u, counts[p])
		s.byForm[p.form] = s.byForm[p.form].with(u, counts[p])
	}
	return s
}

// Speak says each utterance as often as it was heard, and nothing for a meaning never heard.
func (s *speaker) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		choices, meaning := s.all, language.Phrase("")
		if len(meanings) > 0 {
			choices, meaning = s.byMeaning[meanings[i]], meanings[i]
		}
		if len(choices) == 0 {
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
		count, total := s.byForm[u.Form].size(), s.all.size()
		if u.Meaning != "" {
			count, total = s.counts[pair{u.Meaning, u.Form}], s.byMeaning[u.Meaning].size()
		}
		verdicts[i] = learners.Verdict{Accept: count > 0, LogProb: math.Log(float64(count) / float64(max(total, 1)))}
	}
	return nil
}

// A bag holds utterances with their counts.
type bag []entry

type entry struct {
	*language.Utterance
	// upTo is the sum of the counts so far.
	count, upTo int
}

func (b bag) with(u *language.Utterance, count int) bag {
	return append(b, entry{u, count, b.size() + count})
}

func (b bag) size() int {
	if len(b) == 0 {
		return 0
	}
	return b[len(b)-1].upTo
}

func (b bag) draw(rng *random.Stream) *language.Utterance {
	i, _ := slices.BinarySearchFunc(b, 1+rng.IntN(b.size()), func(e entry, n int) int { return e.upTo - n })
	return b[i].Utterance
}

// commonest returns the utterances with the highest count.
func (b bag) commonest() (best []*language.Utterance) {
	most := 0
	for _, e := range b {
		if e.count > most {
			best, most = nil, e.count
		}
		if e.count == most {
			best = append(best, e.Utterance)
		}
	}
	return best
}
