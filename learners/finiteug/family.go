package finiteug

import (
	"iter"
	"math"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// A grammar is the number of a family's member, from 0.
type grammar = uint64

// A family is a set of candidate languages. It is all that an algorithm knows of them.
type family struct {
	languages
	size uint64
	// chances is nil unless the probability of each sentence is known.
	chances chances
	// space is nil unless the grammars are the settings of binary parameters.
	space parameterSpace
	// online is the algorithm by which the speakers of its grammars update, or nil if the learner's is not
	// on-line. Learners that share a family have the same one, but for a rate, which a speaker keeps itself.
	online online
	// notes are what a reader of the results must know of how it was read.
	notes []string
	// ungrammatical stands for every form that no grammar accepts.
	ungrammatical sentence
}

// setLanguages makes f the family of so many languages.
func (f *family) setLanguages(l languages, size uint64) {
	f.languages = l
	f.size = size
	f.ungrammatical.family = f
}

// languages is what every kind of family provides.
type languages interface {
	speaker(g grammar) grammarSpeaker
	// number finds a grammar by its name.
	number(name string) (grammar, bool)
	// analyse finds the grammars that accept a form, which may be any phrase.
	analyse(form language.Phrase) *sentence
	// vocabulary returns the words of all the languages, sorted.
	vocabulary() []string
}

// chances are the probabilities with which a family's grammars say their sentences.
type chances interface {
	// chance returns the probability that g says s.
	chance(g grammar, s *sentence) float64
	// average returns the probability that a uniformly drawn grammar says s.
	average(s *sentence) float64
	// classes divides all sentences into classes whose members have the same chance under g, and the
	// same average. It yields one sentence of each class, with the size of the class.
	classes(g grammar) iter.Seq2[*sentence, float64]
}

// A parameterSpace lays a family out by its parameters. Bit i of a setting is the value of parameter i.
type parameterSpace interface {
	parameters() int
	// grammar returns [family.gap] for a setting that has no language.
	grammar(setting uint64) grammar
	// setting returns that of a language.
	setting(g grammar) uint64
	// drawLanguage returns the setting of a uniformly drawn language.
	drawLanguage(rng *random.Stream) uint64
	// mixtureChance returns the chance of s from a speaker who draws a grammar for each sentence, by
	// setting each parameter i to 1 with probabilities[i].
	mixtureChance(probabilities []float64, s *sentence) float64
	// mixtureEntropy returns the entropy, in bits, of what that speaker says.
	mixtureEntropy(probabilities []float64) float64
}

// A grammarSpeaker speaks and accepts the language of one grammar of a family.
type grammarSpeaker interface {
	learners.Speaker
	learners.Namer
	learners.Describer
	learners.Updater
	// guess returns the grammar whose language it accepts.
	guess() grammar
}

// sentenceOf returns the analysis of an utterance.
func (f *family) sentenceOf(u *language.Utterance) *sentence {
	s, ok := f.memoOf(u)
	if ok {
		return s
	}
	return f.analyse(u.Form)
}

// memoOf returns the analysis that came with an utterance, if this family made it. The fastest loops
// call it and not sentenceOf, which is too large for the compiler to inline.
func (f *family) memoOf(u *language.Utterance) (*sentence, bool) {
	s, ok := u.Memo.(*sentence)
	return s, ok && s.family == f
}

// knownToAccept reports whether g is in the first block, and every utterance came with an analysis of this
// family's by which g accepts it. It is quick, and spares a child whose guess is right the work of hearing.
func (f *family) knownToAccept(g grammar, heard []*language.Utterance) bool {
	accepting := uint64(1) << g // which is 0 past the first block
	for _, u := range heard {
		s, ok := f.memoOf(u)
		if !ok {
			return false
		}
		accepting &= s.first
	}
	return accepting != 0
}

// judge gives the verdicts of a speaker who accepts the language of g, and says each sentence with some chance.
func (f *family) judge(
	g grammar, chance func(*sentence) float64, heard []*language.Utterance, verdicts []learners.Verdict,
) {
	for i, utterance := range heard {
		s := f.sentenceOf(utterance)
		verdicts[i] = learners.Verdict{Accept: s.fits(g), LogProb: math.Log(chance(s))}
	}
}

// gap returns the grammar of a setting that has no language. It is no member, so no sentence fits it.
func (f *family) gap() grammar { return f.size }

// drawGrammar returns a uniformly drawn grammar.
func (f *family) drawGrammar(rng *random.Stream) grammar { return grammar(rng.IntN(int(f.size))) }

// blocks returns the number of blocks in a set of the family's grammars.
func (f *family) blocks() uint64 { return learners.DivideUp(f.size, blockSize) }
