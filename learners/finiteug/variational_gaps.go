package finiteug

import (
	"gonum.org/v1/gonum/floats"

	"patois/learners"
	"patois/learners/bayes"
	"patois/learners/language"
	"patois/learners/random"
)

// A gappedSpeaker is a variational speaker of a table with gaps. It draws only among the settings that have
// a language, in proportion to their chances, and its likeliest grammar is the likeliest of those.
type gappedSpeaker struct {
	variationalSpeaker
	space *tableSpace
}

func newGappedSpeaker(v *variationalSpeaker, space *tableSpace) *gappedSpeaker {
	s := &gappedSpeaker{*v, space}
	if s.likeliest == s.family.gap() {
		s.likeliest = grammar(floats.MaxIdx(s.weights()))
	}
	return s
}

// weights returns the chance that it draws each grammar. They are not kept, as a table may have thousands.
func (s *gappedSpeaker) weights() []float64 {
	// A speaker who is certain of a gap draws the languages that differ from it in fewest parameters.
	const doubt = 1e-12
	probabilities := make([]float64, len(s.probabilities))
	for i, p := range s.probabilities {
		probabilities[i] = min(max(p, doubt), 1-doubt)
	}
	weights := make([]float64, s.family.size)
	for g := range s.family.size {
		weights[g] = s.space.chanceOfGrammar(probabilities, g)
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}

// chances returns the function that gives the chance that it says a sentence.
func (s *gappedSpeaker) chances() func(*sentence) float64 {
	weights := s.weights()
	weight := func(g grammar) float64 { return weights[g] }
	return func(of *sentence) float64 { return s.space.weightedChance(weight, of) }
}

func (s *gappedSpeaker) Entropy() float64 { return entropyOf(s.space.listed.classes(0), s.chances()) }

func (s *gappedSpeaker) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	weights := s.weights()
	cumulative := floats.CumSum(weights, weights)
	for i := range said {
		speaker := s.family.speaker(grammar(bayes.Draw(cumulative, rng)))
		if err := speaker.Speak(rng, nil, said[i:i+1]); err != nil {
			return err
		}
	}
	return nil
}

func (s *gappedSpeaker) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	s.family.judge(s.likeliest, s.chances(), heard, verdicts)
	return nil
}
