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
	// numbers finds a grammar by its name.
	numbers map[string]grammar
	// index finds a sentence by its form, and averages has each one's mean chance over all the grammars.
	// Both are made when first needed.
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
	l.setLanguages(l, uint64(len(names)))
	l.chances = l
	for i, form := range forms {
		l.sentences[i].setForm(&l.family, form)
	}
	for g := range l.size {
		own := make([]*language.Utterance, len(contents[g]))
		for k, i := range contents[g] {
			l.sentences[i].add(g)
			own[k] = &l.sentences[i].Utterance
		}
		l.numbers[names[g]] = g
		l.speakers[g] = listedSpeaker{
			uniform: newUniform(&l.family, g, float64(len(own))),
			name:    names[g],
			own:     own,
			draws:   newSmallDraws(uint64(len(own))),
		}
	}
	l.index = sync.OnceValue(l.makeIndex)
	l.averages = sync.OnceValue(l.makeAverages)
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
			averages[l.sentenceOf(utterance)] += 1 / float64(len(speaker.own))
		}
	}
	for s := range averages {
		averages[s] /= float64(l.size)
	}
	return averages
}

func (l *listed) vocabulary() []string {
	var words []string
	for i := range l.sentences {
		words = slices.AppendSeq(words, l.sentences[i].Form.All())
	}
	return language.Union(words)
}

func (l *listed) speaker(g grammar) grammarSpeaker { return &l.speakers[g] }

func (l *listed) number(name string) (grammar, bool) {
	g, ok := l.numbers[name]
	return g, ok
}

func (l *listed) analyse(form language.Phrase) *sentence {
	s, ok := l.index()[form]
	if ok {
		return s
	}
	return &l.ungrammatical
}

func (l *listed) chance(g grammar, s *sentence) float64 {
	if !s.fits(g) {
		return 0
	}
	return 1 / float64(len(l.speakers[g].own))
}

func (l *listed) average(s *sentence) float64 { return l.averages()[s] }

// classes puts each sentence in a class of its own.
func (l *listed) classes(grammar) iter.Seq2[*sentence, float64] {
	return func(yield func(*sentence, float64) bool) {
		for i := range l.sentences {
			if !yield(&l.sentences[i], 1) {
				return
			}
		}
	}
}

// A listedSpeaker says each of its own sentences equally often.
type listedSpeaker struct {
	uniform
	name string
	own  []*language.Utterance
	// draws picks among own.
	draws smallDraws
}

func (s *listedSpeaker) Name() string     { return s.name }
func (s *listedSpeaker) Describe() string { return s.name }

func (s *listedSpeaker) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	own, draws := s.own, s.draws // copies, which can stay in registers
	for len(said) > 0 {
		word := rng.Uint64()
		fromWord := said[:min(draws.perWord, len(said))]
		for i := range fromWord {
			var draw uint64
			draw, word = draws.next(word)
			fromWord[i] = own[draw]
		}
		said = said[len(fromWord):]
	}
	return nil
}
