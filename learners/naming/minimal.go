package naming

import (
	"context"
	"maps"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// minimal is the learner of the minimal naming game.
type minimal struct {
	Params
	// birthWord is nil for an agent that is born with none.
	birthWord *language.Utterance
}

func newMinimal(p Params, setup learners.Setup) (learners.Learner, error) {
	if p.Word == nil {
		return &minimal{Params: p}, nil
	}
	if len(setup.MeaningTokens) > 0 {
		return nil, learners.BadParam("word", "applies only to a scenario without meanings")
	}
	form := language.Tokenise(*p.Word, false)
	if form == "" || !form.Valid() {
		return nil, learners.BadParam("word", "%q cannot be said", *p.Word)
	}
	return &minimal{p, &language.Utterance{Form: form}}, nil
}

// Learn gives the words that a hearer would hold after those exchanges, if each word that it already
// held were a success. It uses maps, and not Update, so that its time is in proportion to a corpus.
func (m *minimal) Learn(_ context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	if m.birthWord != nil {
		if m.Committed {
			heard = nil
		}
		heard = append([]*language.Utterance{m.birthWord}, heard...)
	}
	// byMeaning has the place in heard of each form that is held.
	byMeaning := map[language.Phrase]map[language.Phrase]int{}
	for i, u := range heard {
		places := byMeaning[u.Meaning]
		_, held := places[u.Form]
		if held || places == nil {
			places = map[language.Phrase]int{}
			byMeaning[u.Meaning] = places
		}
		places[u.Form] = i
	}
	var kept []int
	for _, places := range byMeaning {
		kept = slices.AppendSeq(kept, maps.Values(places))
	}
	slices.Sort(kept)
	var words inventory
	for _, i := range kept {
		words = words.with(heard[i])
	}
	return &namer{words, m}, nil
}

// A namer is a speaker of the minimal naming game.
type namer struct {
	inventory
	learner *minimal
}

// Speak says one of its words for each meaning, uniformly, or else invents one.
func (n *namer) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		if len(meanings) == 0 {
			said[i] = n.sayAny(rng)
		} else {
			said[i] = n.sayFor(meanings[i], rng)
		}
	}
	return nil
}

func (n *namer) sayAny(rng *random.Stream) *language.Utterance {
	if n.len() == 0 {
		return invent("", rng)
	}
	return n.word(rng.IntN(n.len()))
}

func (n *namer) sayFor(meaning language.Phrase, rng *random.Stream) *language.Utterance {
	words := n.wordsFor(meaning)
	if len(words) == 0 {
		return invent(meaning, rng)
	}
	word := words[rng.IntN(len(words))]
	if word.Meaning != meaning { // the meaning is empty
		return &language.Utterance{Form: word.Form}
	}
	return word
}

// invent returns one of 5 × 10^11 words, uniformly.
func invent(meaning language.Phrase, rng *random.Stream) *language.Utterance {
	const consonants, vowels, syllables = "bcdfghjklmnprstvwz", "aeiou", 6
	var form []byte
	for range syllables {
		form = append(form, consonants[rng.IntN(len(consonants))])
		form = append(form, vowels[rng.IntN(len(vowels))])
	}
	return &language.Utterance{Form: language.Phrase(form), Meaning: meaning}
}

// Judge accepts the words that it holds.
func (n *namer) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		verdicts[i] = learners.Verdict{Accept: n.find(u) != nil}
	}
	return nil
}

// Update keeps only the word of a success for its meaning. After a failure it adds the word, if that is
// new to it: a hearer has then learned it, and a speaker invented it.
func (n *namer) Update(
	u *language.Utterance, _ learners.Role, success bool, _ *random.Stream,
) (learners.Speaker, error) {
	held := n.find(u) != nil
	switch {
	case held && (!success || n.len() == 1):
		return n, nil
	case success:
		return &namer{n.without(u.Meaning).with(u), n.learner}, nil
	}
	return &namer{n.with(u), n.learner}, nil
}

// Interpret returns each meaning for which it holds the form.
func (n *namer) Interpret(form language.Phrase) ([]language.Phrase, error) {
	var meanings []language.Phrase
	for i := n.index(form, 0); i >= 0; i = n.index(form, i+1) {
		if n.word(i).Meaning != "" {
			meanings = append(meanings, n.word(i).Meaning)
		}
	}
	return meanings, nil
}

// Produce gives the word that it has held longest for each meaning, and invents none.
func (n *namer) Produce(meanings []language.Phrase) ([]language.Phrase, error) {
	forms := make([]language.Phrase, len(meanings))
	for i, meaning := range meanings {
		words := n.wordsFor(meaning)
		if len(words) > 0 {
			forms[i] = words[0].Form
		}
	}
	return forms, nil
}

// Measure gives the words that it holds, or 1 if it has given up the word that it was born with.
func (n *namer) Measure(name string) float64 {
	if name == wordsMeasure {
		return float64(n.len())
	}
	birthWord := n.learner.birthWord
	return indicator(birthWord != nil && n.find(birthWord) == nil)
}

func indicator(truth bool) float64 {
	if truth {
		return 1
	}
	return 0
}
