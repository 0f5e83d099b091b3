package naming

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// minimal is the learner of the minimal naming game.
type minimal struct {
	Params
	// birthWord is nil for an agent that is born with none.
	birthWord *word
	// latest is the last speaker that a success left with one word. Others that are left with that word become it
	// too, so a group that agrees takes little memory.
	latest atomic.Pointer[namer]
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
	return &minimal{Params: p, birthWord: newWord(form, "")}, nil
}

// Learn gives the words that a hearer would hold after those exchanges, if each word that it already
// held were a success. It uses maps, and not Update, so that its time is in proportion to a corpus.
func (m *minimal) Learn(_ context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	if m.birthWord != nil {
		if m.Committed {
			heard = nil
		}
		heard = append([]*language.Utterance{&m.birthWord.Utterance}, heard...)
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
	child := &namer{learner: m}
	for _, i := range kept {
		child.add(wordOf(heard[i]))
	}
	return child, nil
}

// speakerOf returns a speaker that has only that word.
func (m *minimal) speakerOf(w *word) *namer {
	speaker := m.latest.Load()
	if speaker == nil || speaker.words[0].Form != w.Form || speaker.words[0].Meaning != w.Meaning {
		speaker = &namer{learner: m}
		speaker.add(w)
		m.latest.Store(speaker)
	}
	return speaker
}

// A namer is a speaker of the minimal naming game.
type namer struct {
	inventory
	learner *minimal
}

// Speak says one of its words for each meaning, uniformly, or else invents one.
func (n *namer) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		var meaning language.Phrase
		if len(meanings) > 0 {
			meaning = meanings[i]
		}
		words := n.wordsFor(meaning)
		if len(words) == 0 {
			said[i] = &invent(meaning, rng).Utterance
		} else {
			said[i] = &words[rng.IntN(len(words))].Utterance
		}
	}
	return nil
}

// invent returns one of 5 × 10^11 words, uniformly.
func invent(meaning language.Phrase, rng *random.Stream) *word {
	const consonants, vowels, syllables = "bcdfghjklmnprstvwz", "aeiou", 6
	form := make([]byte, 0, 2*syllables)
	for range syllables {
		form = append(form, consonants[rng.IntN(len(consonants))])
		form = append(form, vowels[rng.IntN(len(vowels))])
	}
	return newWord(language.Phrase(form), meaning)
}

// Judge accepts the words that it holds.
func (n *namer) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		verdicts[i] = learners.Verdict{Accept: n.holds(wordOf(u))}
	}
	return nil
}

// Update keeps only the word of a success for its meaning. After a failure, a hearer adds the word if it is
// new, and a speaker if it invented it.
func (n *namer) Update(
	u *language.Utterance, role learners.Role, success bool, _ *random.Stream,
) (learners.Speaker, error) {
	w := wordOf(u)
	switch {
	case success:
		return n.keepingOnly(w), nil
	case role == learners.AsSpeaker && len(n.wordsFor(u.Meaning)) > 0:
		return n, nil
	case n.holds(w):
		return n, nil
	}
	next := &namer{learner: n.learner}
	next.startFrom(&n.inventory)
	next.add(w)
	return next, nil
}

// keepingOnly returns the speaker with no other word for the meaning of w.
func (n *namer) keepingOnly(w *word) *namer {
	rivals := n.wordsFor(w.Meaning)
	if len(rivals) == 1 && rivals[0].Form == w.Form {
		return n
	}
	if len(rivals) == len(n.words) {
		return n.learner.speakerOf(w)
	}
	next := &namer{learner: n.learner}
	for _, other := range n.words {
		if !isFor(other, w.Meaning) {
			next.add(other)
		}
	}
	next.add(w)
	return next
}

// Interpret returns each meaning for which it holds the form.
func (n *namer) Interpret(form language.Phrase) ([]language.Phrase, error) {
	var meanings []language.Phrase
	w := &word{Utterance: language.Utterance{Form: form}, hash: hashOf(form)}
	for i := n.index(w, 0); i >= 0; i = n.index(w, i+1) {
		if n.words[i].Meaning != "" {
			meanings = append(meanings, n.words[i].Meaning)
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
		return float64(len(n.words))
	}
	birthWord := n.learner.birthWord
	return indicator(birthWord != nil && !n.holds(birthWord))
}

func indicator(truth bool) float64 {
	if truth {
		return 1
	}
	return 0
}
