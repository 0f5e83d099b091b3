package signals

import (
	"math"
	"slices"

	"patois/learners"
	"patois/learners/bayes"
	"patois/learners/language"
	"patois/learners/random"
)

// A speaker draws a language from its posterior for each utterance.
type speaker struct {
	*learner
	// counts has the times that it heard each meaning with each signal.
	counts table
	// belief has the posterior probability that the language gives a meaning a signal.
	belief table
	// speech has the chance that it says a signal for a meaning, after any care and any slip.
	speech table
	// masses has the posterior probability of each type of language.
	masses [len(typeNames)]float64
}

// Speak says nothing for a meaning outside the space. Speaking freely, it draws each meaning uniformly.
func (s *speaker) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	cumulative := make([]float64, len(s.Signals))
	for i := range said {
		u := new(language.Utterance)
		if len(meanings) > 0 {
			u.Meaning = meanings[i]
		} else {
			u.Meaning = s.meanings[rng.IntN(len(s.meanings))]
		}
		meaning, known := s.meaningNumbers[u.Meaning]
		if known {
			copy(cumulative, s.speech.row(meaning))
			u.Form = s.Signals[bayes.Draw(bayes.Cumulate(cumulative), rng)]
		}
		said[i] = u
	}
	return nil
}

// Judge accepts the signals that the language most probably gives a meaning, and so no slip. A form that
// comes without a meaning may have any.
func (s *speaker) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		meanings := s.meanings
		if u.Meaning != "" {
			meanings = []language.Phrase{u.Meaning}
		}
		accept, chance := false, 0.0
		for _, meant := range meanings {
			meaning, signal, known := s.numbersOf(&language.Utterance{Meaning: meant, Form: u.Form})
			if known {
				accept = accept || isHighest(s.belief.row(meaning), signal)
				chance += s.speech.row(meaning)[signal]
			}
		}
		verdicts[i] = learners.Verdict{Accept: accept, LogProb: math.Log(chance / float64(len(meanings)))}
	}
	return nil
}

// isHighest reports whether a probability is above 0 and, but for rounding, is below no other.
func isHighest(probabilities []float64, i int) bool {
	const rounding = 1 - 1e-9
	return probabilities[i] > 0 && probabilities[i] >= rounding*slices.Max(probabilities)
}

// Interpret returns the meanings for which it is likeliest to say form itself.
func (s *speaker) Interpret(form language.Phrase) ([]language.Phrase, error) {
	signal, known := s.signalNumbers[form]
	if !known {
		return nil, nil
	}
	chances := make([]float64, len(s.meanings))
	for meaning := range chances {
		chances[meaning] = s.speech.row(meaning)[signal]
	}
	var best []language.Phrase
	for meaning, phrase := range s.meanings {
		if isHighest(chances, meaning) {
			best = append(best, phrase)
		}
	}
	return best, nil
}

// Produce gives the first signal that it accepts for each meaning.
func (s *speaker) Produce(meanings []language.Phrase) ([]language.Phrase, error) {
	forms := make([]language.Phrase, len(meanings))
	for i, phrase := range meanings {
		meaning, known := s.meaningNumbers[phrase]
		if !known {
			continue
		}
		signal := 0
		for !isHighest(s.belief.row(meaning), signal) {
			signal++
		}
		forms[i] = s.Signals[signal]
	}
	return forms, nil
}

// Measure gives the posterior probability of a type of language.
func (s *speaker) Measure(name string) float64 {
	return min(s.masses[slices.Index(typeNames[:], name)], 1)
}

// Update has a hearer count the utterance, as if it had been among those that it learned from.
func (s *speaker) Update(
	u *language.Utterance, role learners.Role, _ bool, _ *random.Stream,
) (learners.Speaker, error) {
	meaning, signal, known := s.numbersOf(u)
	if role == learners.AsSpeaker || !known {
		return s, nil
	}
	counts := s.newTable()
	copy(counts.cells, s.counts.cells)
	counts.row(meaning)[signal]++
	return s.speakerOf(counts), nil
}
