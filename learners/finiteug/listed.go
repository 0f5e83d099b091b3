package finiteug

import (
	"iter"
	"slices"
	"sync"

	"patois/learners/language"
	"patois/learners/random"
)

// listed is a family of finite languages, with every sentence made in advance.
type listed struct {
	family
	sentences []sentence
	speakers  []listedSpeaker
	numbers   map[string]grammar
	// These are made when first needed.
	index    func() map[language.Phrase]*sentence
	averages func() map[*sentence]float64
}

// newListed returns the family in which language g is named names[g] and has forms[i] for each i
// in contents[g]. No language is empty, and none repeats a sentence.
func newListed(names []string, forms []language.Phrase, contents [][]uint32) *listed {
	l := &listed{
		sentences: make([]sentence, len(forms)),
		speakers:  make([]listedSpeaker, len(names)),
		numbers:   make(map[string]grammar, len(names)),
	}
	l.family = family{languages: l, size: uint64(len(names)), odds: l}
	for i, form := range forms {
		l.sentences[i].speakable(&l.family, form)
	}
	for g := range l.size {
		own := make([]*language.Utterance, len(contents[g]))
		for k, i := range contents[g] {
			l.sentences[i].add(g)
			own[k] = &l.sentences[i].Utterance
		}
		l.numbers[names[g]] = g
		l.speakers[g] = listedSpeaker{
			newUniform(&l.family, g, float64(len(own))), names[g], own, newDie(uint64(len(own))),
		}
	}
	l.index, l.averages = sync.OnceValue(l.makeIndex), sync.OnceValue(l.makeAverages)
	return l
}

func (l *listed) makeIndex() map[language.Phrase]*sentence {
	index := make(map[language.Phrase]*sentence, len(l.sentences))
	for i := range l.sentences {
		index[l.sentences[i].Form] = &l.sentences[i]
	}
	return index
}

func (l *listed) makeAverages() map[*sentence]float64 {
	averages := make(map[*sentence]float64, len(l.sentences))
	for _, speaker := range l.speakers {
		for _, utterance := range speaker.own {
			averages[l.read(utterance)] += 1 / float64(len(speaker.own))
		}
	}
	for s := range averages {
		averages[s] /= float64(l.size)
	}
	return averages
}

func (l *listed) vocabulary() (words []string) {
	for i := range l.sentences {
		words = slices.AppendSeq(words, l.sentences[i].Form.All())
	}
	return language.Union(words)
}

func (l *listed) speaker(g grammar) native { return &l.speakers[g] }

func (l *listed) number(name string) (grammar, bool) {
	g, ok := l.numbers[name]
	return g, ok
}

func (l *listed) analyse(form language.Phrase) *sentence {
	if s, ok := l.index()[form]; ok {
		return s
	}
	return &foreign
}

func (l *listed) chance(g grammar, s *sentence) float64 {
	if !s.fits(g) {
		return 0
	}
	return 1 / float64(len(l.speakers[g].own))
}

func (l *listed) average(s *sentence) float64 { return l.averages()[s] }

func (l *listed) classes(grammar) iter.Seq2[*sentence, float64] {
	return func(yield func(*sentence, float64) bool) {
		for i := 0; i < len(l.sentences) && yield(&l.sentences[i], 1); {
			i++
		}
	}
}

type listedSpeaker struct {
	uniform
	name string
	own  []*language.Utterance
	die  die
}

func (s *listedSpeaker) Name() string     { return s.name }
func (s *listedSpeaker) Describe() string { return s.name }

func (s *listedSpeaker) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	own, die := s.own, s.die
	for len(said) > 0 {
		word, turn := rng.Uint64(), said[:min(die.rolls, len(said))]
		for i := range turn {
			var draw uint64
			draw, word = die.roll(word)
			turn[i] = own[draw]
		}
		said = said[len(turn):]
	}
	return nil
}
