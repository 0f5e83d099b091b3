package language

import (
	"math"
	"sync"
)

// A side is the context-free grammar of the forms alone or the meanings alone, laid out for
// Earley's (1970) recogniser.
type side struct {
	// tokens gives each token a negative number; nonterminals count from 0.
	tokens map[string]int32
	// symbols has every rule's symbols and then endOfRule, end to end. Rule r begins at first[r].
	symbols, first []int32
	// opening lists the rules of a nonterminal that begin with a token, and open lists its others.
	opening map[[2]int32][]int32
	open    [][]int32
	charts  sync.Pool
	// synchronous asks charts to keep every end of a call, and not only the latest.
	synchronous bool
}

const endOfRule, endOfInput = math.MaxInt32, math.MinInt32

func newSide(g *Grammar, which int, synchronous bool) *side {
	s := &side{tokens: map[string]int32{}, opening: map[[2]int32][]int32{}, open: make([][]int32, len(g.nonterminals))}
	s.synchronous = synchronous
	s.charts.New = func() any {
		return &chart{side: s, latest: make([]int32, len(s.open)), advanced: map[item]struct{}{}}
	}
	for r, rule := range g.rules {
		s.first = append(s.first, int32(len(s.symbols)))
		for _, part := range rule.sides[which] {
			if part.token == "" {
				s.symbols = append(s.symbols, rule.children[part.child])
				continue
			}
			if s.tokens[part.token] == 0 {
				s.tokens[part.token] = -1 - int32(len(s.tokens))
			}
			s.symbols = append(s.symbols, s.tokens[part.token])
		}
		s.symbols = append(s.symbols, endOfRule)
		if key := [2]int32{rule.head, s.symbols[s.first[r]]}; key[1] < 0 {
			s.opening[key] = append(s.opening[key], int32(r))
		} else {
			s.open[rule.head] = append(s.open[rule.head], int32(r))
		}
	}
	return s
}

// An item is a place in a rule, on behalf of a call.
type item struct{ dot, call int32 }

// A call is the search for one nonterminal from one position.
type call struct {
	symbol, from int32
	// waiter and end begin the lists of the items that go on when it is found, and of the
	// positions where it was found to end, latest first. An empty list is -1.
	waiter, end int32
}

type node[T any] struct {
	value T
	next  int32
}

// A chart is the reusable memory of one recognition.
type chart struct {
	*side
	// input has the tokens and then endOfInput, and at is the position being worked on.
	input []int32
	at    int32
	calls []call
	// latest has each nonterminal's last call. It may be stale, so it is checked before use.
	latest           []int32
	waiters          []node[item]
	ends             []node[int32]
	current, scanned []item
	advanced         map[item]struct{}
}

// Derives reports whether the grammar yields the form of u or, if it is synchronous, the form and
// the meaning together. Rules of probability 0 count.
func (g *Grammar) Derives(u *Utterance) bool {
	var charts [2]*chart
	for which, phrase := range []Phrase{u.Form, u.Meaning}[:len(g.sides)] {
		charts[which] = g.sides[which].charts.Get().(*chart)
		defer g.sides[which].charts.Put(charts[which])
		if !charts[which].recognise(phrase) {
			return false
		}
	}
	return !g.synchronous() || g.derivesPair(charts)
}

func (c *chart) recognise(phrase Phrase) bool {
	c.input = c.input[:0]
	for token := range phrase.All() {
		number, known := c.tokens[token]
		if !known {
			return false
		}
		c.input = append(c.input, number)
	}
	c.input, c.at = append(c.input, endOfInput), 0
	c.calls, c.waiters, c.ends, c.current, c.scanned = c.calls[:0], c.waiters[:0], c.ends[:0], c.current[:0], c.scanned[:0]
	for c.predict(0); ; c.at++ {
		clear(c.advanced)
		for i := 0; i < len(c.current); i++ {
			c.process(c.current[i])
		}
		if len(c.scanned) == 0 {
			return c.input[c.at] == endOfInput && c.endsHere(0)
		}
		c.current, c.scanned = c.scanned, c.current[:0]
	}
}

func (c *chart) process(it item) {
	switch symbol := c.symbols[it.dot]; {
	case symbol == endOfRule:
		c.complete(it.call)
	case symbol >= 0:
		called, after := c.predict(symbol), item{it.dot + 1, it.call}
		c.waiters = append(c.waiters, node[item]{after, c.calls[called].waiter})
		c.calls[called].waiter = int32(len(c.waiters) - 1)
		if c.endsHere(called) { // it has already been found to be empty
			c.advance(after)
		}
	case symbol == c.input[c.at]:
		c.scanned = append(c.scanned, item{it.dot + 1, it.call})
	}
}

// predict returns the call for a nonterminal from here, which it starts if need be.
func (c *chart) predict(symbol int32) int32 {
	if n := c.latest[symbol]; int(n) < len(c.calls) && c.calls[n].symbol == symbol && c.calls[n].from == c.at {
		return n
	}
	n := int32(len(c.calls))
	c.calls, c.latest[symbol] = append(c.calls, call{symbol, c.at, -1, -1}), n
	for _, rules := range c.candidates(symbol, c.at) {
		for _, r := range rules {
			c.current = append(c.current, item{c.first[r], n})
		}
	}
	return n
}

// candidates returns the rules of a nonterminal that may match from a position.
func (c *chart) candidates(symbol, from int32) [2][]int32 {
	return [2][]int32{c.open[symbol], c.opening[[2]int32{symbol, c.input[from]}]}
}

func (c *chart) complete(n int32) {
	if c.endsHere(n) {
		return
	}
	if end := c.calls[n].end; end >= 0 && !c.synchronous {
		c.ends[end].value = c.at
	} else {
		c.calls[n].end, c.ends = int32(len(c.ends)), append(c.ends, node[int32]{c.at, end})
	}
	for w := c.calls[n].waiter; w >= 0; w = c.waiters[w].next {
		c.advance(c.waiters[w].value)
	}
}

func (c *chart) endsHere(n int32) bool {
	return c.calls[n].end >= 0 && c.ends[c.calls[n].end].value == c.at
}

// advance adds an item that has just passed a nonterminal, unless it is here already.
func (c *chart) advance(it item) {
	if c.symbols[it.dot] != endOfRule { // complete ignores a repeat by itself
		known := len(c.advanced)
		if c.advanced[it] = struct{}{}; len(c.advanced) == known {
			return
		}
	}
	c.current = append(c.current, it)
}
