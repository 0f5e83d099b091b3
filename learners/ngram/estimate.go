package ngram

import (
	"maps"
	"slices"

	"patois/learners/language"
)

// counts has the count of each token after each history, beyond any that the history's followers have.
type counts map[edge]int

// kneserNey reports whether the smoothing is Kneser and Ney's, and not by a fixed weight.
func (l learner) kneserNey() bool { return l.Lambda == nil }

// addForm counts the n-grams of a form whose words the model has. It returns buffer, to be used again.
func (m *model) addForm(into counts, form language.Phrase, buffer []token) []token {
	sentence, _ := m.encode(buffer, form)
	sentence = append(sentence, boundary)
	m.longest = max(m.longest, len(sentence)-m.Order)
	for end := m.Order; end <= len(sentence); end++ {
		m.addNgram(into, sentence[end-m.Order:end], 1)
	}
	return sentence
}

// addNgram counts an n-gram of Order tokens so many times, and each shorter one that ends it. Under
// Kneser-Ney, a shorter one counts once for each distinct token that was heard before it.
func (m *model) addNgram(into counts, ngram []token, times int) {
	last := ngram[len(ngram)-1]
	h := m.addHistory(ngram[:len(ngram)-1])
	for {
		counted := into[edgeOf(h, last)]
		into[edgeOf(h, last)] = counted + times
		if h == emptyHistory {
			return
		}
		if m.kneserNey() {
			if counted > 0 || m.histories[h].follower(last) != nil {
				return
			}
			times = 1
		}
		h = m.histories[h].shorter
	}
}

// addHistory returns the history of Order − 1 tokens, and makes it and its shorter ones if they are new.
func (m *model) addHistory(tokens []token) historyIndex {
	h := emptyHistory
	for !m.complete(h) {
		length := m.histories[h].length + 1
		oldest := tokens[len(tokens)-length]
		longer, ok := m.longer[edgeOf(h, oldest)]
		if !ok {
			longer = historyIndex(len(m.histories))
			m.longer[edgeOf(h, oldest)] = longer
			m.histories = append(m.histories, history{oldest: oldest, shorter: h, length: length})
		}
		h = longer
	}
	return h
}

// complete reports whether a history has no longer ones. Under Kneser-Ney that is so as soon as it
// reaches the sentence's start, for more padding would discount the same counts again.
func (m *model) complete(index historyIndex) bool {
	h := &m.histories[index]
	reachesStart := h.length > 0 && h.oldest == boundary
	return h.length == m.Order-1 || m.kneserNey() && reachesStart
}

// estimate adds counts to the followers of every history, in new memory, and smooths them all.
func (m *model) estimate(added counts) {
	edges := slices.AppendSeq(make([]edge, 0, len(added)), maps.Keys(added))
	slices.Sort(edges)
	most := len(edges)
	for _, h := range m.histories {
		most += len(h.followers)
	}
	// The followers of all histories share one array, in the order of their edges.
	all := make([]follower, 0, most)
	for index := range m.histories {
		h := &m.histories[index]
		start, earlier := len(all), h.followers
		for ; len(edges) > 0 && edges[0].history() == historyIndex(index); edges = edges[1:] {
			f := follower{token: edges[0].token(), count: added[edges[0]]}
			for ; len(earlier) > 0 && earlier[0].token <= f.token; earlier = earlier[1:] {
				if earlier[0].token == f.token {
					f.count += earlier[0].count
				} else {
					all = append(all, earlier[0])
				}
			}
			all = append(all, f)
		}
		all = append(all, earlier...)
		h.followers = all[start:]
	}
	discounts := m.discounts()
	for index, h := range m.histories {
		m.smooth(historyIndex(index), discounts[h.length])
	}
}

// discounts returns what is taken from each count, for each length of history. Under Kneser-Ney it is
// n₁/(n₁ + 2n₂), where n₁ n-grams of that order have the count 1 and n₂ the count 2. Both start from 1,
// which keeps the discount strictly between 0 and 1 however little was heard.
func (m *model) discounts() []float64 {
	discounts := make([]float64, m.Order)
	if !m.kneserNey() {
		return discounts
	}
	ones := slices.Repeat([]float64{1}, m.Order)
	twos := slices.Repeat([]float64{1}, m.Order)
	for _, h := range m.histories {
		for _, f := range h.followers {
			switch f.count {
			case 1:
				ones[h.length]++
			case 2:
				twos[h.length]++
			}
		}
	}
	for length := 1; length < m.Order; length++ {
		discounts[length] = ones[length] / (ones[length] + 2*twos[length])
	}
	return discounts
}

// smooth sets a history's weight, its peak and its followers' probabilities, once its shorter history
// has them.
func (m *model) smooth(index historyIndex, discount float64) {
	h := &m.histories[index]
	total, discounted := 0.0, 0.0
	for i, f := range h.followers {
		total += float64(f.count)
		discounted += float64(f.count) - discount
		h.followers[i].upTo = discounted
	}
	switch {
	case index == emptyHistory:
		h.weight = 1
	case m.kneserNey():
		h.weight = discounted / total
	default:
		h.weight = *m.Lambda
	}
	h.peak = (1 - h.weight) * m.histories[h.shorter].peak
	for i := range h.followers {
		f := &h.followers[i]
		share := (float64(f.count) - discount) / discounted
		// The conversions forbid fused multiply-adds, so that every platform agrees.
		f.probability = float64(h.weight*share) + float64((1-h.weight)*m.probability(h.shorter, f.token))
		h.peak = max(h.peak, f.probability)
	}
}
