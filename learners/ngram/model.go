package ngram

import (
	"maps"
	"slices"
	"sort"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// A token numbers a word. The boundary pads the start of a sentence, and is its end.
type token uint32

const boundary, unknown token = 0, 1<<32 - 1

// A model gives P(w | h) = λ·count(h w)/count(h) + (1−λ)·P(w | h less its oldest token). The empty
// history takes its counts alone, and one that was never heard takes the shorter history alone.
type model struct {
	learner
	// words has the end and then the words heard, sorted.
	words   []string
	numbers map[string]token
	// histories has the empty history first, and each other after its shorter one.
	histories []history
	// longer finds the history that has a token before those of another.
	longer  map[step]uint32
	longest int
}

// A step is a history's index and a token, packed so that steps sort in that order.
type step uint64

func stepOf(h uint32, t token) step { return step(h)<<32 | step(t) }

// counts has the number of times that each token followed each history.
type counts map[step]int

type history struct {
	oldest    token
	shorter   uint32
	followers []follower // sorted by token
	// peak is the probability of the likeliest token.
	peak float64
}

type follower struct {
	token token
	// upTo is the sum of the counts so far.
	count, upTo int
	probability float64
}

func (l learner) newModel(sortedWords []string) *model {
	m := &model{
		learner: l, words: slices.Concat([]string{learners.End}, sortedWords), numbers: make(map[string]token, len(sortedWords)),
		histories: make([]history, 1), longer: map[step]uint32{},
	}
	for i, word := range sortedWords {
		m.numbers[word] = token(i + 1)
	}
	return m
}

func (m *model) empty() bool { return len(m.histories[0].followers) == 0 }

// encode returns the padding and the tokens of form, in the memory of buffer.
func (m *model) encode(buffer []token, form language.Phrase) []token {
	buffer = append(buffer[:0], make([]token, m.Order-1)...)
	for word := range form.All() {
		t, known := m.numbers[word]
		if !known {
			t = unknown
		}
		buffer = append(buffer, t)
	}
	return buffer
}

// count adds an n-gram, and each shorter one that ends it.
func (m *model) count(into counts, gram []token, times int) {
	h, last := uint32(0), gram[len(gram)-1]
	into[stepOf(h, last)] += times
	for _, t := range slices.Backward(gram[:len(gram)-1]) {
		next, ok := m.longer[stepOf(h, t)]
		if !ok {
			next, m.histories = uint32(len(m.histories)), append(m.histories, history{oldest: t, shorter: h})
			m.longer[stepOf(h, t)] = next
		}
		h = next
		into[stepOf(h, last)] += times
	}
}

// estimate gives every history its followers and its peak.
func (m *model) estimate(from counts) {
	steps := slices.AppendSeq(make([]step, 0, len(from)), maps.Keys(from))
	slices.Sort(steps)
	followers := make([]follower, len(steps))
	for start, end := 0, 0; start < len(steps); start = end {
		index, total := steps[start]>>32, 0
		for ; end < len(steps) && steps[end]>>32 == index; end++ {
			count := from[steps[end]]
			total += count
			followers[end] = follower{token: token(steps[end]), count: count, upTo: total}
		}
		h := &m.histories[index]
		h.followers, h.peak = followers[start:end], (1-m.Lambda)*m.histories[h.shorter].peak
		for i := range h.followers {
			f := &h.followers[i]
			if f.probability = float64(f.count) / float64(total); index != 0 {
				// The conversions forbid fused multiply-adds, so that every platform agrees.
				f.probability = float64(m.Lambda*f.probability) + float64((1-m.Lambda)*m.probability(h.shorter, f.token))
			}
			h.peak = max(h.peak, f.probability)
		}
	}
}

// after returns the longest history that was heard and that ends a padded prefix.
func (m *model) after(prefix []token) (h uint32) {
	for _, t := range slices.Backward(prefix[len(prefix)-(m.Order-1):]) {
		next, ok := m.longer[stepOf(h, t)]
		if !ok {
			break
		}
		h = next
	}
	return h
}

func (m *model) probability(h uint32, t token) float64 {
	followers := m.histories[h].followers
	i := int(t) // the empty history is followed by every token
	if h != 0 {
		i = sort.Search(len(followers), func(i int) bool { return followers[i].token >= t })
	}
	switch {
	case t != unknown && i < len(followers) && followers[i].token == t:
		return followers[i].probability
	case h == 0:
		return 0
	}
	return (1 - m.Lambda) * m.probability(m.histories[h].shorter, t)
}

// spread sets the probability of every token.
func (m *model) spread(h uint32, probabilities []float64) {
	if h != 0 {
		m.spread(m.histories[h].shorter, probabilities)
		for t := range probabilities {
			probabilities[t] *= 1 - m.Lambda
		}
	}
	for _, f := range m.histories[h].followers {
		probabilities[f.token] = f.probability
	}
}

func (m *model) allows(h uint32, probability float64) bool {
	const rounding = 1 - 1e-12 // whole counts often tie with the threshold exactly
	return probability > 0 && probability >= m.AcceptRatio*m.histories[h].peak*rounding
}

// drawAllowed draws until a token is allowed, which takes at most 1/peak draws on average. So no
// history needs a table of the whole vocabulary.
func (m *model) drawAllowed(h uint32, rng *random.Stream) token {
	for {
		from := h
		for from != 0 && rng.Float64() >= m.Lambda {
			from = m.histories[from].shorter
		}
		followers := m.histories[from].followers
		n := rng.IntN(followers[len(followers)-1].upTo)
		t := followers[sort.Search(len(followers), func(i int) bool { return followers[i].upTo > n })].token
		if m.allows(h, m.probability(h, t)) {
			return t
		}
	}
}
