package finiteug

import (
	"math"
	"slices"
	"sync"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// bayes weighs each grammar by prior × likelihood, and samples from that posterior or takes its
// maximum (Griffiths and Kalish 2007). With chance noise, a sentence comes from a uniformly drawn
// grammar instead of the speaker's. Its speakers slip in just that way, so the likelihood is the
// true one, and a chain of samplers converges to the prior.
type bayes struct {
	*family
	logPrior []float64
	noise    float64
	maximum  bool
	speakers []learners.Speaker
}

func newBayes(f *family, p Params) (algorithm, error) {
	if err := needFew(f, "bayes"); err != nil {
		return nil, err
	}
	if f.odds == nil {
		return nil, learners.BadParam("algorithm", "bayes needs the probability of each sentence, "+
			"which grammar files do not give: list the languages in a table")
	}
	if p.Prior != nil && uint64(len(p.Prior)) != f.size {
		return nil, learners.BadParam("prior", "has %d weights for %d grammars", len(p.Prior), f.size)
	}
	b := &bayes{family: f, logPrior: make([]float64, f.size), noise: learners.ValueOr(p.Noise, 0), maximum: learners.ValueOr(p.Choice, "") == "maximum"}
	for g, weight := range p.Prior {
		if weight <= 0 {
			return nil, learners.BadParam("prior", "weight %d is %v, and each must be above 0", g+1, weight)
		}
		b.logPrior[g] = math.Log(weight)
	}
	for g := range f.size {
		b.speakers = append(b.speakers, b.slipping(g))
	}
	return b, nil
}

func (b *bayes) learn(heard []*language.Utterance, rng *random.Stream) learners.Speaker {
	weights := b.logPosterior(heard)
	top, total := slices.Max(weights), 0.0
	for g, weight := range weights {
		switch {
		case !b.maximum:
			total += math.Exp(weight - top)
		case top-weight <= 1e-9: // a tie, but for rounding
			total++
		}
		weights[g] = total
	}
	g, _ := slices.BinarySearch(weights, (1-rng.Float64())*total)
	return b.speakers[g]
}

// logPosterior returns each grammar's log posterior, up to a constant. Without noise it is the
// limit as noise vanishes, so data that no one grammar explains favour those that accept most.
func (b *bayes) logPosterior(heard []*language.Utterance) []float64 {
	weights, rivals := slices.Clone(b.logPrior), grammarSet(nil)
	if b.noise > 0 {
		rivals = b.bestFits(nil, nil)
	} else {
		rivals = b.bestFits(heard, nil)
		for g := range weights {
			if rivals[g/64]>>(g%64)&1 == 0 {
				weights[g] = math.Inf(-1)
			}
		}
		if rivals.count() == 1 {
			return weights
		}
	}
	for _, utterance := range heard {
		// Each likelihood is taken relative to that of a grammar which rejects the sentence.
		s := b.read(utterance)
		average, lastChance, gain := b.odds.average(s), -1.0, 0.0
		for g := range members(b.blocks(), func(i uint64) uint64 { return s.block(i) & rivals[i] }) {
			if chance := b.odds.chance(g, s); chance != lastChance {
				lastChance, gain = chance, b.gain(chance/average)
			}
			weights[g] += gain
		}
	}
	return weights
}

// gain returns what a sentence adds to the log likelihood of a grammar that says it ratio times as
// often as the average one does, but for a term that all rivals share.
func (b *bayes) gain(ratio float64) float64 {
	if b.noise == 0 {
		return math.Log(ratio)
	}
	return math.Log((1-b.noise)*ratio+b.noise) - math.Log(b.noise)
}

func (b *bayes) slipping(g grammar) learners.Speaker {
	if b.noise == 0 {
		return b.speaker(g)
	}
	s := &slipper{native: b.speaker(g), family: b.family, number: g, noise: b.noise}
	s.entropy = sync.OnceValue(func() float64 { return entropyOf(b.odds.classes(g), s.chance) })
	return s
}

// A slipper accepts one language, and now and then speaks from a uniformly drawn one.
type slipper struct {
	native
	family  *family
	number  grammar
	noise   float64
	entropy func() float64
}

func (s *slipper) Entropy() float64 { return s.entropy() }

func (s *slipper) chance(of *sentence) float64 {
	return (1-s.noise)*s.family.odds.chance(s.number, of) + s.noise*s.family.odds.average(of)
}

func (s *slipper) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	err := s.native.Speak(rng, nil, said)
	for i := 0; i < len(said) && err == nil; i++ {
		if rng.Float64() < s.noise {
			err = s.family.speaker(grammar(rng.IntN(int(s.family.size)))).Speak(rng, nil, said[i:i+1])
		}
	}
	return err
}

func (s *slipper) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	s.family.judge(s.number, s.chance, heard, verdicts)
	return nil
}
