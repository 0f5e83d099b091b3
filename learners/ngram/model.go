package ngram

import (
	"slices"
	"sort"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// A token numbers a word.
type token uint32

// boundary pads the start of a sentence, and is its end.
const boundary token = 0

// A model is a speaker. After a history h, it mixes what followed h with the prediction of the shorter
// history h′, which lacks the oldest token of h:
//
//	P(w | h) = weight(h) · share(w after h) + (1 − weight(h)) · P(w | h′)
//
// The empty history has weight 1, and one that was never heard has weight 0.
type model struct {
	learner
	// words has the end and then the words heard, sorted.
	words  []string
	tokens map[string]token
	// histories has the empty history first, and each other after its shorter one.
	histories []history
	// longer finds the history that has a token before those of another.
	longer map[edge]historyIndex
	// longest is the number of words in the longest sentence heard.
	longest     int
	acceptRatio float64
	// fittedRatio is the accept ratio that was fitted to what it heard, if one was.
	fittedRatio *float64
}

// A historyIndex is an index of model.histories.
type historyIndex uint32

const emptyHistory historyIndex = 0

// An edge is a history and a token, packed so that edges sort by history and then by token.
type edge uint64

func edgeOf(h historyIndex, t token) edge { return edge(h)<<32 | edge(t) }
func (e edge) history() historyIndex      { return historyIndex(e >> 32) }
func (e edge) token() token               { return token(e) }

// A history is a run of fewer than Order tokens that was heard before another token.
type history struct {
	oldest  token
	shorter historyIndex
	length  int
	// followers are sorted by token.
	followers []follower
	weight    float64
	// peak is the probability of the likeliest token.
	peak float64
}

// follower returns nil if t was never heard after h.
func (h *history) follower(t token) *follower {
	i := sort.Search(len(h.followers), func(i int) bool { return h.followers[i].token >= t })
	if i < len(h.followers) && h.followers[i].token == t {
		return &h.followers[i]
	}
	return nil
}

// A follower is a token that was heard after a history.
type follower struct {
	token token
	count int
	// upTo is the sum of the discounted counts of this follower and those before it.
	upTo        float64
	probability float64
}

func (l learner) newModel(sortedWords []string) *model {
	m := &model{learner: l, histories: make([]history, 1), longer: map[edge]historyIndex{}}
	m.setWords(sortedWords)
	return m
}

func (m *model) setWords(sorted []string) {
	m.words = slices.Concat([]string{learners.End}, sorted)
	m.tokens = make(map[string]token, len(sorted))
	for i, word := range sorted {
		m.tokens[word] = token(i + 1)
	}
}

func (m *model) heardNothing() bool { return len(m.histories[emptyHistory].followers) == 0 }

// padding returns the boundaries that start a sentence, in the memory of buffer.
func (m *model) padding(buffer []token) []token {
	return append(buffer[:0], make([]token, m.Order-1)...)
}

// encode returns the padding and the tokens of form, in the memory of buffer. It reports false if form
// has a word that was never heard.
func (m *model) encode(buffer []token, form language.Phrase) ([]token, bool) {
	buffer = m.padding(buffer)
	for word := range form.All() {
		t, known := m.tokens[word]
		if !known {
			return buffer, false
		}
		buffer = append(buffer, t)
	}
	return buffer, true
}

// historyOf returns the longest history that ends a padded prefix.
func (m *model) historyOf(prefix []token) historyIndex {
	h := emptyHistory
	for _, t := range slices.Backward(prefix[len(prefix)-(m.Order-1):]) {
		longer, ok := m.longer[edgeOf(h, t)]
		if !ok {
			break
		}
		h = longer
	}
	return h
}

// probability returns P(t | the history at index).
func (m *model) probability(index historyIndex, t token) float64 {
	h := &m.histories[index]
	if index == emptyHistory {
		return h.followers[t].probability // every token follows it
	}
	f := h.follower(t)
	if f != nil {
		return f.probability
	}
	return (1 - h.weight) * m.probability(h.shorter, t)
}

// distribution returns the probability of every token after the history at index.
func (m *model) distribution(index historyIndex) []float64 {
	h := &m.histories[index]
	var probabilities []float64
	if index == emptyHistory {
		probabilities = make([]float64, len(m.words))
	} else {
		probabilities = m.distribution(h.shorter)
	}
	for t := range probabilities {
		probabilities[t] *= 1 - h.weight
	}
	for _, f := range h.followers {
		probabilities[f.token] = f.probability
	}
	return probabilities
}

// draw returns a token in proportion to its probability after the history at index.
func (m *model) draw(index historyIndex, rng *random.Stream) token {
	for index != emptyHistory && rng.Float64() >= m.histories[index].weight {
		index = m.histories[index].shorter
	}
	followers := m.histories[index].followers
	last := len(followers) - 1
	point := rng.Float64() * followers[last].upTo
	return followers[sort.Search(last, func(i int) bool { return followers[i].upTo > point })].token
}
