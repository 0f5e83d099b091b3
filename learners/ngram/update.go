package ngram

import (
	"maps"
	"slices"

	"patois/learners"
	"patois/learners/acceptance"
	"patois/learners/language"
	"patois/learners/random"
)

// Update has a hearer count the form's n-grams, as if it had been among those that it learned from. One
// count moves the probabilities after every history, so all are smoothed again. A fitted accept ratio is
// adjusted and not fitted again, as the model keeps no sentences.
func (m *model) Update(u *language.Utterance, role learners.Role, _ bool, _ *random.Stream) (learners.Speaker, error) {
	if role == learners.AsSpeaker {
		return m, nil
	}
	next := m.withWordsOf(u.Form)
	added := counts{}
	next.addForm(added, u.Form, nil)
	next.estimate(added)
	if m.AcceptRatio == nil {
		leastOdds, _ := next.score([]*language.Utterance{u})
		next.acceptRatio = acceptance.AdjustRatio(m.acceptRatio, next.allowed(leastOdds[0]))
		next.fittedRatio = new(next.acceptRatio)
	}
	return next, nil
}

// withWordsOf returns a copy that has a token for each word of form, and to which counts can be added.
func (m *model) withWordsOf(form language.Phrase) *model {
	next := *m
	next.histories = slices.Clone(m.histories)
	_, known := m.encode(nil, form)
	if known {
		next.longer = maps.Clone(m.longer)
		return &next
	}

	// Tokens are numbered in the order of their words, so a new word changes the numbers.
	next.setWords(language.Union(m.words[1:], form.Words()))
	renumbered := make([]token, len(m.words))
	for t, word := range m.words {
		renumbered[t] = next.tokens[word] // the end has no entry, and so is the boundary
	}
	next.longer = make(map[edge]historyIndex, len(m.longer))
	for index := range next.histories {
		h := &next.histories[index]
		h.oldest = renumbered[h.oldest]
		h.followers = slices.Clone(h.followers)
		for i, f := range h.followers {
			h.followers[i].token = renumbered[f.token]
		}
		if historyIndex(index) != emptyHistory {
			next.longer[edgeOf(h.shorter, h.oldest)] = historyIndex(index)
		}
	}
	return &next
}
