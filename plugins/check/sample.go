package check

import (
	"slices"
	"time"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// Limits suit the small lessons of the check.
var Limits = learners.Limits{Idle: time.Minute, Silent: 10 * time.Minute}

// A Sample is what the learner is checked on. The zero value gives its default parameters and a
// small language, which comes a second time with meanings if the learner declares them.
type Sample struct {
	// Setup's tokens and meanings are taken from Heard, if it has no tokens. With a State and
	// nothing Heard, the language is that of a speaker restored from the state.
	Setup learners.Setup
	Heard []*language.Utterance
	// Blank says that founders start with nothing. The language is then that of children who heard nothing.
	Blank bool
	// Mutants have the Params and Files that a child may inherit in place of Setup's.
	Mutants []learners.Setup
	// allLong gives every child a long lesson.
	allLong bool
	// fallback is only for a learner that has refused every other sample.
	fallback bool
}

func (s Sample) hasMeanings() bool {
	return slices.ContainsFunc(s.Heard, func(u *language.Utterance) bool { return u.Meaning != "" })
}

// complete returns the samples that s stands for.
func (s Sample) complete(info learners.Info) []Sample {
	if s.Blank {
		return []Sample{s}
	}
	if len(s.Heard) > 0 || s.Setup.State != "" {
		return []Sample{s.withTokens()}
	}
	plain := s
	meant := s
	for _, animal := range []string{"bird", "cat", "fish", "café-dog"} {
		for _, act := range []string{"sings", "sleeps", "eats the seed", "sees the bird that sings"} {
			verb := language.Phrase(act).Words()[0]
			form := language.Join("the", animal, act)
			meaning := language.Join("X"+animal, "Y"+verb)
			plain.Heard = append(plain.Heard, &language.Utterance{Form: form})
			meant.Heard = append(meant.Heard, &language.Utterance{Form: form, Meaning: meaning})
		}
	}
	if !info.Can(learners.Meanings) {
		return []Sample{plain.withTokens()}
	}
	return []Sample{plain.withTokens(), meant.withTokens(), s.tiny().withTokens()}
}

// tiny returns a fallback of 2 × 2 meanings, for a learner that can weigh only the languages of a small space.
func (s Sample) tiny() Sample {
	s.fallback = true
	s.Heard = []*language.Utterance{
		{Meaning: "a0 b0", Form: "a a"}, {Meaning: "a0 b1", Form: "a b"},
		{Meaning: "a1 b0", Form: "b b"}, {Meaning: "a1 b1", Form: "b a"},
	}
	return s
}

func (s Sample) withTokens() Sample {
	if s.Setup.State == "" && len(s.Setup.Tokens) == 0 {
		corpus := language.Corpus{Utterances: s.Heard}
		s.Setup.Tokens = corpus.Tokens()
		s.Setup.MeaningTokens = corpus.MeaningTokens()
		s.Setup.Meanings = s.space()
	}
	return s
}

// space returns the meanings that are heard, if they all have one number of features.
func (s Sample) space() []language.Phrase {
	var meanings []language.Phrase
	for _, u := range s.Heard {
		if u.Meaning == "" || u.Meaning.Len() != s.Heard[0].Meaning.Len() {
			return nil
		}
		meanings = append(meanings, u.Meaning)
	}
	slices.Sort(meanings)
	return slices.Compact(meanings)
}

// draw returns n utterances of the language, which depend only on the seed.
func (s Sample) draw(seed uint64, n int) []*language.Utterance {
	rng := random.New(seed)
	passage := make([]*language.Utterance, n)
	for i := range passage {
		passage[i] = s.Heard[rng.IntN(len(s.Heard))]
	}
	return passage
}

// drawMeanings returns those of the utterances that draw would.
func (s Sample) drawMeanings(seed uint64, n int) []language.Phrase {
	meanings := make([]language.Phrase, n)
	for i, u := range s.draw(seed, n) {
		meanings[i] = u.Meaning
	}
	return meanings
}

// unknownWords returns utterances with words that the language lacks.
func (s Sample) unknownWords() []*language.Utterance {
	extended := append(s.Heard[0].Form.Words(), "жук")
	return []*language.Utterance{s.utterance("zqx"), s.utterance(extended...)}
}

func (s Sample) testItems() []*language.Utterance { return s.items(0, 16) }

// items returns n utterances of the language, and half of them again with their words shuffled.
func (s Sample) items(seed uint64, n int) []*language.Utterance {
	rng := random.New(seed).Rand()
	items := s.draw(seed, n)
	for _, u := range items[:n/2] {
		words := u.Form.Words()
		rng.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		items = append(items, &language.Utterance{Form: language.Join(words...), Meaning: u.Meaning})
	}
	return items
}

// utterance returns one with that form and, if the sample has meanings, one of them.
func (s Sample) utterance(words ...string) *language.Utterance {
	return &language.Utterance{Form: language.Join(words...), Meaning: s.Heard[0].Meaning}
}
