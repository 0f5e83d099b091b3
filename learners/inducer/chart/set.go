package chart

import (
	"hash/maphash"
	"slices"

	"patois/learners/inducer/hashed"
	"patois/learners/language"
	"patois/learners/random"
)

// A Sentence is an utterance that is its own Memo, so that it is hashed and counted only once. One
// that is learned is passed on as it is, and holds no memory but its own.
type Sentence struct {
	language.Utterance
	Len  int32
	hash uint32
}

var seed = maphash.MakeSeed()

func newSentence(form []byte, length int32, hash uint32) *Sentence {
	s := &Sentence{language.Utterance{Form: language.Phrase(form)}, length, hash}
	s.Memo = s
	return s
}

// recognise returns u's hash, and the sentence that u is, if it is one.
func recognise(u *language.Utterance) (*Sentence, uint32) {
	if s, ok := u.Memo.(*Sentence); ok && &s.Utterance == u {
		return s, s.hash
	}
	return nil, uint32(maphash.String(seed, string(u.Form)))
}

// A Set is a language as a list of distinct sentences.
type Set struct {
	sentences []*Sentence
	index     hashed.Index
}

func (s *Set) reset(expected int) {
	s.sentences = s.sentences[:0]
	s.index.Reset(expected)
}

func (s *Set) add(sentence *Sentence) {
	s.sentences = append(s.sentences, sentence)
	s.index.Add(sentence.hash)
}

// find returns the place of form in s, or -1.
func find[Text language.Phrase | []byte](s *Set, form Text, hash uint32) int {
	i := s.index.First(hash)
	for i >= 0 && string(s.sentences[i].Form) != string(form) {
		i = s.index.Next(i)
	}
	return i
}

func (s *Set) clone() *Set { return &Set{slices.Clone(s.sentences), s.index.Clone()} }

// Size returns the number of sentences.
func (s *Set) Size() float64 { return float64(len(s.sentences)) }

// Contains reports whether u's form is in the language.
func (s *Set) Contains(u *language.Utterance) bool {
	sentence, hash := recognise(u)
	first := s.index.First(hash)
	return first >= 0 && (s.sentences[first] == sentence || find(s, u.Form, hash) >= 0)
}

// Sample fills said with uniform draws from a language that is not empty.
func (s *Set) Sample(rng *random.Stream, said []*language.Utterance) {
	sentences, draws := s.sentences, *rng // copies, which can stay in registers
	for i := range said {
		said[i] = &sentences[draws.IntN(len(sentences))].Utterance
	}
	*rng = draws
}
