package finiteug

import (
	"math"

	"patois/learners"
	"patois/learners/language"
)

// uniform gives Judge and Entropy to a speaker who says each sentence of one grammar equally often.
type uniform struct {
	family *family
	number grammar
	// logEach is the log probability of each of its sentences.
	logEach float64
}

// newUniform takes the number of sentences that g has.
func newUniform(f *family, g grammar, sentences float64) uniform {
	return uniform{family: f, number: g, logEach: -math.Log(sentences)}
}

func (u *uniform) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	logProbs := [2]float64{math.Inf(-1), u.logEach}
	for i, utterance := range heard {
		s, ok := u.family.memoOf(utterance)
		if !ok {
			s = u.family.analyse(utterance.Form)
		}
		fits := s.fitBit(u.number)
		verdicts[i] = learners.Verdict{Accept: fits == 1, LogProb: logProbs[fits]}
	}
	return nil
}

func (u *uniform) Entropy() float64 { return -u.logEach / math.Ln2 }
