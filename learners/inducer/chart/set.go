package chart

import (
	"hash/maphash"
	"slices"

	"patois/learners/language"
	"patois/learners/language/hashed"
	"patois/learners/random"
)

// A Sentence is an utterance with its length and hash. Its Memo points back to it, so a child that hears
// it need not hash or count it again, and can say the very same one. It keeps no other memory alive.
type Sentence struct {
	language.Utterance
	Len  int32
	hash uint32
}

var hashSeed = maphash.MakeSeed()

func hashOf(form []byte) uint32 { return uint32(maphash.Bytes(hashSeed, form)) }

func newSentence(form []byte, length int32, hash uint32) *Sentence {
	s := &Sentence{Utterance: language.Utterance{Form: language.Phrase(form)}, Len: length, hash: hash}
	s.Memo = s
	return s
}

// asSentence returns the sentence that u is part of, or nil, and the hash of u's form.
func asSentence(u *language.Utterance) (*Sentence, uint32) {
	s, ok := u.Memo.(*Sentence)
	if ok && &s.Utterance == u { // a copy of an utterance has its Memo, but may have another form
		return s, s.hash
	}
	return nil, uint32(maphash.String(hashSeed, string(u.Form)))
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

// find returns the index of form in s, or -1.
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
	sentence, hash := asSentence(u)
	first := s.index.First(hash)
	if first < 0 {
		return false
	}
	// Equal pointers, the usual case, save comparing the text.
	return s.sentences[first] == sentence || find(s, u.Form, hash) >= 0
}

// Sample fills said with uniform draws from a language that is not empty.
func (s *Set) Sample(rng *random.Stream, said []*language.Utterance) {
	// These copies can stay in registers.
	sentences := s.sentences
	draws := *rng
	for i := range said {
		said[i] = &sentences[draws.IntN(len(sentences))].Utterance
	}
	*rng = draws
}
