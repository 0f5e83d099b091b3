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
	// verdicts has that on a sentence that does not fit its grammar, and then that on one that does.
	verdicts [2]learners.Verdict
}

// newUniform takes the number of sentences that g has.
func newUniform(f *family, g grammar, sentences float64) uniform {
	rejected := learners.Verdict{LogProb: math.Inf(-1)}
	accepted := learners.Verdict{Accept: true, LogProb: -math.Log(sentences)}
	return uniform{family: f, number: g, verdicts: [2]learners.Verdict{rejected, accepted}}
}

func (u *uniform) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, utterance := range heard {
		s, ok := u.family.memoOf(utterance)
		if !ok {
			s = u.family.analyse(utterance.Form)
		}
		verdicts[i] = u.verdicts[s.fitBit(u.number)]
	}
	return nil
}

func (u *uniform) Entropy() float64 { return -u.verdicts[1].LogProb / math.Ln2 }
