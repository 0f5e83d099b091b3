package finiteug

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// variational keeps a probability for each parameter, starting at one half. For each sentence it
// draws a setting, and moves every probability a share rate of the way towards the drawn value if
// the sentence fits, and towards the other if not (Yang 2002).
type variational struct {
	*family
	rate float64
}

func newVariational(f *family, p Params) (algorithm, error) {
	return variational{f, learners.ValueOr(p.Rate, 0.02)}, needParameters(f, "variational")
}

func (v variational) learn(heard []*language.Utterance, rng *random.Stream) learners.Speaker {
	leanings := make([]float64, v.space.parameters())
	for i := range leanings {
		leanings[i] = 0.5
	}
	steps := [2]float64{0, v.rate}
	for _, utterance := range heard {
		target := drawSetting(leanings, rng)
		if !v.read(utterance).fits(v.space.grammar(target)) {
			target = ^target
		}
		for i, p := range leanings {
			// The conversion keeps a fused multiply-add, where there is one, from changing the result.
			leanings[i] = min(float64(p*(1-v.rate))+steps[target&1], 1)
			target >>= 1
		}
	}
	return newLeaner(v.family, leanings)
}

// drawSetting sets each parameter to 1 with its chance, to within 2^-32.
func drawSetting(leanings []float64, rng *random.Stream) (setting uint64) {
	var word uint64
	for i, p := range leanings {
		if word >>= 32; i%2 == 0 {
			word = rng.Uint64()
		}
		setting |= uint64(int64(uint32(word))-int64(p*(1<<32))) >> 63 << i
	}
	return setting
}

// chanceOfSetting returns the chance that a drawn setting has the values for the shown parameters.
func chanceOfSetting(leanings []float64, shown, values uint64) float64 {
	chance := 1.0
	for rest := shown; rest != 0; rest &= rest - 1 {
		if i := bits.TrailingZeros64(rest); values>>i&1 == 1 {
			chance *= leanings[i]
		} else {
			chance *= 1 - leanings[i]
		}
	}
	return chance
}

// A leaner draws a grammar afresh for each sentence that it says. It has the name of its likeliest
// grammar, and accepts that grammar's language.
type leaner struct {
	family    *family
	leanings  []float64
	likeliest grammar
}

func newLeaner(f *family, leanings []float64) *leaner {
	var setting uint64
	for i, p := range leanings {
		if p > 0.5 {
			setting |= 1 << i
		}
	}
	return &leaner{f, leanings, f.space.grammar(setting)}
}

func (l *leaner) Name() string     { return l.family.speaker(l.likeliest).Name() }
func (l *leaner) Entropy() float64 { return l.family.space.leaningEntropy(l.leanings) }

func (l *leaner) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) (err error) {
	for i := 0; i < len(said) && err == nil; i++ {
		err = l.family.speaker(l.family.space.grammar(drawSetting(l.leanings, rng))).Speak(rng, nil, said[i:i+1])
	}
	return err
}

func (l *leaner) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	chance := func(s *sentence) float64 { return l.family.space.leaningChance(l.leanings, s) }
	l.family.judge(l.likeliest, chance, heard, verdicts)
	return nil
}

const leaningsPrefix = "probabilities:"

// Describe gives the chance that each parameter is 1, as in "probabilities: 0.98 0.5 0.03".
func (l *leaner) Describe() string {
	text := []byte(leaningsPrefix)
	for _, p := range l.leanings {
		text = strconv.AppendFloat(append(text, ' '), p, 'g', -1, 64)
	}
	return string(text)
}

// restore reads the numbers of a description.
func (v variational) restore(numbers string) (learners.Speaker, error) {
	var leanings []float64
	for field := range strings.FieldsSeq(numbers) {
		p, err := strconv.ParseFloat(field, 64)
		if valid := err == nil && p >= 0 && p <= 1; !valid {
			return nil, fmt.Errorf("%q is not a probability", field)
		}
		leanings = append(leanings, p)
	}
	if len(leanings) != v.space.parameters() {
		return nil, fmt.Errorf("%d probabilities for %d parameters", len(leanings), v.space.parameters())
	}
	return newLeaner(v.family, leanings), nil
}
