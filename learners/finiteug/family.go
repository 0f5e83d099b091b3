package finiteug

import (
	"iter"
	"math"
	"math/bits"

	"patois/learners"
	"patois/learners/language"
)

// A grammar is the number of a family's member, from 0.
type grammar = uint64

// A family is a set of candidate languages.
type family struct {
	languages
	size uint64
	// odds is nil unless the probability of each sentence is known.
	odds odds
	// space is nil unless the grammars are the settings of binary parameters.
	space parameterSpace
}

// languages is what differs from one kind of family to another.
type languages interface {
	speaker(g grammar) native
	number(name string) (grammar, bool)
	// analyse finds the grammars that accept a form, which may be any phrase.
	analyse(form language.Phrase) *sentence
	// vocabulary returns the words of all the languages, sorted.
	vocabulary() []string
}

// odds are the probabilities with which a family's grammars say their sentences.
type odds interface {
	chance(g grammar, s *sentence) float64
	// average returns the chance that a uniformly drawn grammar says s.
	average(s *sentence) float64
	// classes yields one sentence from each class of those that are alike in their chance under g
	// and on average, with the size of the class.
	classes(g grammar) iter.Seq2[*sentence, float64]
}

// A parameterSpace lays a family out by its parameters. Bit i of a setting is parameter i.
type parameterSpace interface {
	parameters() int
	grammar(setting uint64) grammar
	// leaningChance returns the chance of s from a speaker who first sets each parameter i to 1
	// with chance leanings[i], and leaningEntropy the entropy of that speech.
	leaningChance(leanings []float64, s *sentence) float64
	leaningEntropy(leanings []float64) float64
}

// A native speaks one language of a family and nothing else.
type native interface {
	learners.Speaker
	learners.Namer
	learners.Describer
}

// read returns the analysis of an utterance.
func (f *family) read(u *language.Utterance) *sentence {
	if s, ok := f.recall(u); ok {
		return s
	}
	return f.analyse(u.Form)
}

// recall returns the analysis that came with an utterance, if one did. Unlike read, it inlines.
func (f *family) recall(u *language.Utterance) (*sentence, bool) {
	s, ok := u.Memo.(*sentence)
	return s, ok && s.family == f
}

// judge gives the verdicts of a speaker who accepts the language of g, and speaks with any chances.
func (f *family) judge(g grammar, chance func(*sentence) float64, heard []*language.Utterance, verdicts []learners.Verdict) {
	for i, utterance := range heard {
		s := f.read(utterance)
		verdicts[i] = learners.Verdict{Accept: s.fits(g), LogProb: math.Log(chance(s))}
	}
}

// blocks returns the number of blocks that hold the family's grammars.
func (f *family) blocks() uint64 { return (f.size + 63) / 64 }

// A sentence is an utterance with the set of grammars that accept it. The set comes in blocks of
// 64 grammars, a bit each. The zero value is accepted by none.
type sentence struct {
	language.Utterance
	family *family
	// first is block 0, and listed holds the blocks that start at from.
	first, from uint64
	listed      []uint64
	// Any other block i is pattern if i&mask == match, and otherwise empty. That describes the
	// grammars which agree on some parameters, however many they are.
	pattern, mask, match uint64
}

// foreign stands for every form that no grammar accepts.
var foreign sentence

// speakable makes s an utterance of f that leads back to s.
func (s *sentence) speakable(f *family, form language.Phrase) {
	s.Form, s.Memo, s.family = form, s, f
}

func (s *sentence) block(i uint64) uint64 {
	switch {
	case i == 0:
		return s.first
	case i-s.from < uint64(len(s.listed)):
		return s.listed[i-s.from]
	case i&s.mask == s.match:
		return s.pattern
	}
	return 0
}

// fits reports whether g accepts s.
func (s *sentence) fits(g grammar) bool { return s.block(g/64)&(1<<(g%64)) != 0 }

// add records that g accepts s. Grammars are added in rising order.
func (s *sentence) add(g grammar) {
	if g < 64 {
		s.first |= 1 << g
		return
	}
	if s.listed == nil {
		s.from = g / 64
	}
	for s.from+uint64(len(s.listed)) <= g/64 {
		s.listed = append(s.listed, 0)
	}
	s.listed[g/64-s.from] |= 1 << (g % 64)
}

// members yields, in order, the grammars of a set that has that many blocks.
func members(blocks uint64, block func(i uint64) uint64) iter.Seq[grammar] {
	return func(yield func(grammar) bool) {
		for i := range blocks {
			for rest := block(i); rest != 0; rest &= rest - 1 {
				if !yield(i*64 + uint64(bits.TrailingZeros64(rest))) {
					return
				}
			}
		}
	}
}

// uniform is the part of a native that says each of its sentences equally often.
type uniform struct {
	family *family
	number grammar
	// logEach is the log probability of each of its sentences.
	logEach float64
}

func newUniform(f *family, g grammar, sentences float64) uniform {
	return uniform{f, g, -math.Log(sentences)}
}

func (u *uniform) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	logProbs := [2]float64{math.Inf(-1), u.logEach}
	for i, utterance := range heard {
		s, ok := u.family.recall(utterance)
		if !ok {
			s = u.family.analyse(utterance.Form)
		}
		fits := s.block(u.number/64) >> (u.number % 64) & 1
		verdicts[i] = learners.Verdict{Accept: fits == 1, LogProb: logProbs[fits]}
	}
	return nil
}

func (u *uniform) Entropy() float64 { return -u.logEach / math.Ln2 }

// entropyOf returns the entropy in bits of speech that gives each sentence a chance.
func entropyOf(classes iter.Seq2[*sentence, float64], chance func(*sentence) float64) (entropy float64) {
	for s, count := range classes {
		entropy += count * surprise(chance(s))
	}
	return entropy
}

// surprise returns one outcome's term of an entropy, in bits.
func surprise(p float64) float64 {
	if p <= 0 {
		return 0
	}
	return -p * math.Log2(p)
}
