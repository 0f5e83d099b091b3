package finiteug

import (
	"math"
	"slices"
	"sync"

	"patois/learners"
	"patois/learners/bayes"
	"patois/learners/language"
	"patois/learners/random"
)

// bayesian weighs each grammar by prior × likelihood, and samples from that posterior or takes its
// maximum (Griffiths and Kalish 2007). It assumes that, with chance noise, a sentence comes from a
// uniformly drawn grammar instead of the speaker's. Its own speakers do just that, so the likelihood
// is the true one, and a chain of samplers converges to the prior.
type bayesian struct {
	*family
	logPrior []float64
	noise    float64
	// weigh gives each grammar's weight in the draw.
	weigh func(logPosterior []float64) []float64
	// speakers has one for each grammar.
	speakers []grammarSpeaker
}

func newBayes(f *family, p Params) (algorithm, error) {
	if err := needFewGrammars(f, "bayes"); err != nil {
		return nil, err
	}
	if f.chances == nil {
		return nil, learners.BadParam("algorithm", "bayes needs the probability of each sentence, "+
			"which grammar files do not give: list the languages in a table")
	}
	if p.Prior != nil && uint64(len(p.Prior)) != f.size {
		return nil, learners.BadParam("prior", "has %d weights for %d grammars", len(p.Prior), f.size)
	}
	b := &bayesian{
		family:   f,
		logPrior: make([]float64, f.size),
		noise:    learners.ValueOr(p.Noise, 0),
		weigh:    bayes.Weights,
	}
	if learners.ValueOr(p.Choice, "sample") == "maximum" {
		b.weigh = bayes.MaximumWeights
	}
	for g, weight := range p.Prior {
		if weight <= 0 {
			return nil, learners.BadParam("prior", "weight %d is %v, and each must be above 0", g+1, weight)
		}
		b.logPrior[g] = math.Log(weight)
	}
	for g := range f.size {
		b.speakers = append(b.speakers, b.newSpeaker(g))
	}
	return b, nil
}

func (b *bayesian) learn(heard []*language.Utterance, rng *random.Stream) learners.Speaker {
	weights := b.weigh(b.logPosterior(heard))
	return b.speakers[bayes.Draw(bayes.Cumulate(weights), rng)]
}

// logPosterior returns each grammar's log posterior, up to a constant. Without noise it is the
// limit as noise vanishes, so data that no one grammar explains favour those that accept most.
func (b *bayesian) logPosterior(heard []*language.Utterance) []float64 {
	logPosterior := slices.Clone(b.logPrior)
	var possible grammarSet // those whose posterior is above 0
	if b.noise > 0 {
		possible = possible.appendAll(b.size)
	} else {
		possible = b.bestFits(heard, nil)
		for g := range b.size {
			if !possible.has(g) {
				logPosterior[g] = math.Inf(-1)
			}
		}
		if possible.count() == 1 {
			return logPosterior
		}
	}
	for _, utterance := range heard {
		s := b.sentenceOf(utterance)
		average := b.chances.average(s)
		accepting := func(i uint64) uint64 { return s.block(i) & possible[i] }
		lastChance, gain := -1.0, 0.0 // a run of grammars with one chance needs only one logarithm
		for g := range members(b.blocks(), accepting) {
			chance := b.chances.chance(g, s)
			if chance != lastChance {
				lastChance = chance
				gain = bayes.LogLikelihoodRatio(chance/average, b.noise)
			}
			logPosterior[g] += gain
		}
	}
	return logPosterior
}

func (b *bayesian) newSpeaker(g grammar) grammarSpeaker {
	if b.noise == 0 {
		return b.speaker(g)
	}
	s := &noisySpeaker{grammarSpeaker: b.speaker(g), family: b.family, number: g, noise: b.noise}
	s.entropy = sync.OnceValue(func() float64 { return entropyOf(b.chances.classes(g), s.chance) })
	return s
}

// A noisySpeaker accepts one language. With chance noise, each sentence that it says comes from a
// uniformly drawn grammar instead.
type noisySpeaker struct {
	grammarSpeaker
	family  *family
	number  grammar
	noise   float64
	entropy func() float64
}

func (s *noisySpeaker) Entropy() float64 { return s.entropy() }

func (s *noisySpeaker) chance(of *sentence) float64 {
	return (1-s.noise)*s.family.chances.chance(s.number, of) + s.noise*s.family.chances.average(of)
}

func (s *noisySpeaker) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	if err := s.grammarSpeaker.Speak(rng, nil, said); err != nil {
		return err
	}
	for i := range said {
		draw := rng.Float64()
		if draw >= s.noise {
			continue
		}
		other := s.family.speaker(s.family.drawGrammar(rng))
		if err := other.Speak(rng, nil, said[i:i+1]); err != nil {
			return err
		}
	}
	return nil
}

func (s *noisySpeaker) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	s.family.judge(s.number, s.chance, heard, verdicts)
	return nil
}
