package signals

import (
	"math"
	"slices"

	"patois/learners/bayes"
)

// posterior returns each language's probability, given the times that each meaning had each signal.
func (l *learner) posterior(counts table) []float64 {
	fits := make([]float64, len(l.languages)) // how many of the utterances each language has
	for i := range l.languages {
		for _, cell := range l.languages[i].cells {
			fits[i] += counts.cells[cell]
		}
	}
	most := slices.Max(fits)
	gain := l.logLikelihoodRatio()
	logPosterior := fits // overwritten
	for i, fit := range fits {
		logPosterior[i] = l.languages[i].logPrior
		if fit < most {
			logPosterior[i] -= float64((most - fit) * gain) // the conversion forbids a fused multiply-add
		}
	}
	posterior := bayes.Weights(logPosterior)
	total := 0.0
	for _, weight := range posterior {
		total += weight
	}
	for i := range posterior {
		posterior[i] /= total
	}
	return posterior
}

// noise returns the chance that a speaker says a uniformly drawn signal, which may be the one that it chose.
// That is the signal of a uniformly drawn language.
func (l *learner) noise() float64 {
	signals := float64(len(l.Signals))
	return l.Slip * signals / (signals - 1)
}

// logLikelihoodRatio compares a language that has an utterance with one that does not. Without slips it is
// infinite, so only the languages that have most of the utterances are possible.
func (l *learner) logLikelihoodRatio() float64 {
	if l.Slip == 0 {
		return math.Inf(1)
	}
	return bayes.LogLikelihoodRatio(float64(len(l.Signals)), l.noise())
}

// speakerOf sums all that a speaker needs over its posterior, which it does not keep. The counts fix the rest,
// so the order of hearing never matters.
func (l *learner) speakerOf(counts table) *speaker {
	s := &speaker{learner: l, counts: counts, belief: l.newTable(), speech: l.newTable()}
	// These are the chances, for each meaning, that it keeps each signal that it drew, and that it drops one.
	kept, dropped := l.newTable(), make([]float64, len(l.meanings))
	for i, probability := range l.posterior(counts) {
		c := &l.languages[i]
		s.masses[c.languageType] += probability
		for meaning, cell := range c.cells {
			keeps := float64(probability * c.keeps[meaning])
			s.belief.cells[cell] += probability
			kept.cells[cell] += keeps
			dropped[meaning] += probability - keeps
		}
	}
	signals, noise := float64(len(l.Signals)), l.noise()
	for meaning := range l.meanings {
		for signal, keeps := range kept.row(meaning) {
			chosen := keeps + dropped[meaning]/signals
			s.speech.row(meaning)[signal] = min(float64((1-noise)*chosen)+noise/signals, 1)
		}
	}
	return s
}
