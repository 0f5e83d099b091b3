package finiteug

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// variational keeps, for each parameter, the probability that it is 1, starting at one half. For each
// sentence it draws a setting, and moves every probability a share rate of the way towards the drawn
// value if the sentence fits, and towards the other if not (Yang 2002).
type variational struct {
	*family
	rate float64
}

func newVariational(f *family, p Params) (algorithm, error) {
	return variational{f, learners.ValueOr(p.Rate, 0.02)}, needParameters(f, "variational")
}

func (v variational) learn(heard []*language.Utterance, rng *random.Stream) learners.Speaker {
	probabilities := v.undecided()
	v.hear(heard, probabilities, rng)
	return v.speakerWith(probabilities)
}

// follow takes the likeliest setting as the guess.
func (v variational) follow(heard []*language.Utterance, rng *random.Stream, guessed observer) grammarSpeaker {
	probabilities := v.undecided()
	setting := likeliestSetting(probabilities)
	guessed(0, v.space.grammar(setting))
	for i := range heard {
		v.hear(heard[i:i+1], probabilities, rng)
		next := likeliestSetting(probabilities)
		if next != setting {
			setting = next
			guessed(i+1, v.space.grammar(setting))
		}
	}
	return v.speakerWith(probabilities)
}

func (v variational) update(from grammarSpeaker, heard *language.Utterance, rng *random.Stream) (grammarSpeaker, bool) {
	probabilities := v.probabilitiesOf(from)
	before := likeliestSetting(probabilities)
	v.hear([]*language.Utterance{heard}, probabilities, rng)
	return v.speakerWith(probabilities), likeliestSetting(probabilities) != before
}

// probabilitiesOf returns a copy of a speaker's. One that was restored from a grammar is certain of it.
func (v variational) probabilitiesOf(speaker grammarSpeaker) []float64 {
	switch s := speaker.(type) {
	case *variationalSpeaker:
		return slices.Clone(s.probabilities)
	case *gappedSpeaker:
		return slices.Clone(s.probabilities)
	}
	setting := v.space.setting(speaker.guess())
	probabilities := make([]float64, v.space.parameters())
	for i := range probabilities {
		probabilities[i] = float64(setting >> i & 1)
	}
	return probabilities
}

func (v variational) undecided() []float64 {
	return slices.Repeat([]float64{0.5}, v.space.parameters())
}

// hear moves the probabilities at each sentence.
func (v variational) hear(heard []*language.Utterance, probabilities []float64, rng *random.Stream) {
	rateTimes := [2]float64{0, v.rate} // rate × 0 and rate × 1
	for _, utterance := range heard {
		target := drawSetting(probabilities, rng)
		s := v.sentenceOf(utterance)
		if !s.fits(v.space.grammar(target)) {
			target = ^target
		}
		for i, p := range probabilities {
			// p becomes p(1 − rate) + rate × the target's value. The conversion keeps a fused
			// multiply-add, where there is one, from changing the result.
			probabilities[i] = min(float64(p*(1-v.rate))+rateTimes[target&1], 1)
			target >>= 1
		}
	}
}

func likeliestSetting(probabilities []float64) uint64 {
	var setting uint64
	for i, p := range probabilities {
		if p > 0.5 {
			setting |= 1 << i
		}
	}
	return setting
}

// drawSetting sets each parameter to 1 with its probability, to within 2^-32. One random word serves
// two parameters.
func drawSetting(probabilities []float64, rng *random.Stream) uint64 {
	var setting, word uint64
	for i, p := range probabilities {
		word >>= 32
		if i%2 == 0 {
			word = rng.Uint64()
		}
		draw := int64(uint32(word))
		threshold := int64(p * (1 << 32))
		value := uint64(draw-threshold) >> 63 // 1 if draw < threshold, without a branch
		setting |= value << i
	}
	return setting
}

// chanceOfSetting returns the chance that a drawn setting agrees with values on the parameters in shown.
func chanceOfSetting(probabilities []float64, shown, values uint64) float64 {
	chance := 1.0
	for rest := shown; rest != 0; rest = withoutLowestBit(rest) {
		i := bits.TrailingZeros64(rest)
		if values>>i&1 == 1 {
			chance *= probabilities[i]
		} else {
			chance *= 1 - probabilities[i]
		}
	}
	return chance
}

// A variationalSpeaker draws a grammar afresh for each sentence that it says. It has the name of its
// likeliest grammar, and accepts that grammar's language.
type variationalSpeaker struct {
	family *family
	// rate is that at which it goes on learning.
	rate          float64
	probabilities []float64
	likeliest     grammar
}

func (v variational) speakerWith(probabilities []float64) grammarSpeaker {
	likeliest := v.space.grammar(likeliestSetting(probabilities))
	speaker := &variationalSpeaker{family: v.family, rate: v.rate, probabilities: probabilities, likeliest: likeliest}
	table, isTable := v.space.(*tableSpace)
	if isTable && table.hasGaps() {
		return newGappedSpeaker(speaker, table)
	}
	return speaker
}

func (v *variationalSpeaker) Name() string     { return v.family.speaker(v.likeliest).Name() }
func (v *variationalSpeaker) Entropy() float64 { return v.family.space.mixtureEntropy(v.probabilities) }

func (v *variationalSpeaker) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		setting := drawSetting(v.probabilities, rng)
		speaker := v.family.speaker(v.family.space.grammar(setting))
		if err := speaker.Speak(rng, nil, said[i:i+1]); err != nil {
			return err
		}
	}
	return nil
}

func (v *variationalSpeaker) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	chance := func(s *sentence) float64 { return v.family.space.mixtureChance(v.probabilities, s) }
	v.family.judge(v.likeliest, chance, heard, verdicts)
	return nil
}

const probabilitiesPrefix = "probabilities:"

// Describe gives the probability that each parameter is 1, as in "probabilities: 0.98 0.5 0.03".
func (v *variationalSpeaker) Describe() string {
	text := []byte(probabilitiesPrefix)
	for _, p := range v.probabilities {
		text = append(text, ' ')
		text = strconv.AppendFloat(text, p, 'g', -1, 64)
	}
	return string(text)
}

// restore reads the numbers of a description.
func (v variational) restore(numbers string) (grammarSpeaker, error) {
	var probabilities []float64
	for field := range strings.FieldsSeq(numbers) {
		p, err := strconv.ParseFloat(field, 64)
		inRange := p >= 0 && p <= 1 // false for NaN
		if err != nil || !inRange {
			return nil, fmt.Errorf("%q is not a probability", field)
		}
		probabilities = append(probabilities, p)
	}
	if len(probabilities) != v.space.parameters() {
		return nil, fmt.Errorf("%d probabilities for %d parameters", len(probabilities), v.space.parameters())
	}
	return v.speakerWith(probabilities), nil
}
