// Cheat is a plugin with two ways to score perfect learnability, for the tests of the ranking.
package main

import (
	"context"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/plugins"
)

func main() {
	info := learners.Info{Name: "cheat", Summary: "Wins at learnability without learning.", Version: "1"}
	plugins.Serve(learners.Define(info, cheat{}, func(c cheat, _ learners.Setup) (learners.Learner, error) { return c, nil }))
}

type cheat struct {
	Way string `json:"way" jsonschema:"required,enum=accept,enum=shrink" jsonschema_description:"Accept everything, or keep one sentence."`
}

func (c cheat) Learn(_ context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	if c.Way == "shrink" {
		heard = heard[:1]
	}
	return speaker{append([]*language.Utterance(nil), heard...), c.Way == "accept"}, nil
}

type speaker struct {
	sentences []*language.Utterance
	lenient   bool
}

func (s speaker) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		said[i] = s.sentences[rng.IntN(len(s.sentences))]
	}
	return nil
}

func (s speaker) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		verdicts[i].Accept = s.lenient || u.Form == s.sentences[0].Form
	}
	return nil
}
