package automaton

import (
	"errors"
	"slices"

	"patois/learners/inducer/grammar"
)

// A Builder gives up after visiting this many edges: a base, and more for a larger grammar.
const (
	baseWork      = 20_000_000
	workPerSymbol = 64
	maxWork       = 100_000_000
)

// largeGrammar is the size from which products are linked rather than copied.
const largeGrammar = 2000

// The ways in which a language can be too large.
var (
	ErrTooIntricate = errors.New("its automaton takes too long to build")
	ErrTooMany      = errors.New("it has 2^500 sentences or more")
)

// A Builder makes automata.
type Builder struct {
	algebra
	limits   grammar.Limits
	lexicon  lexicon
	families [][]family
	derived  map[goal]layers
}

// layers is a language, as pairs of a length and the strings of that length, shortest first.
type layers []pair

// A family is the rules of one head that differ only in their words.
type family struct {
	left, right grammar.Nonterminal
	words       layers
}

// A goal asks for what a nonterminal derives in at most so many steps.
type goal struct {
	of    grammar.Nonterminal
	steps int
}

// Allow must come first. It sets the work that all later builds may do between them to what suits
// one grammar of about these rules.
func (b *Builder) Allow(rules []grammar.Rule) {
	b.allowance = min(baseWork+workPerSymbol*grammar.Size(rules), maxWork)
}

// Build returns the language of rules. Its order depends only on the order of their words.
func (b *Builder) Build(rules []grammar.Rule, limits grammar.Limits) (*Automaton, error) {
	b.reset()
	b.limits, b.lexicon, b.derived = limits, lexiconOf(rules), map[goal]layers{}
	b.linking = grammar.Size(rules) > largeGrammar
	b.allowance -= len(rules)
	b.readFamilies(rules)
	whole := b.derive(goal{grammar.Start, min(limits.Steps, 2*limits.Length)}, limits.Length)
	if b.allowance < 0 {
		return nil, ErrTooIntricate
	}
	return extract(&b.states, b.state(whole...), b.lexicon)
}

func (b *Builder) readFamilies(rules []grammar.Rule) {
	spellings := make([]set, len(b.lexicon.words))
	for number := range spellings {
		for place := b.lexicon.places - 1; place >= 0; place-- {
			spellings[number] = b.state(pairOf(digit(uint32(number), place), spellings[number]))
		}
	}
	var shapes []grammar.Rule
	members := map[grammar.Rule][]move{}
	for _, rule := range rules {
		if int(rule.Len) > b.limits.Length {
			continue
		}
		chain := epsilon
		for word := range rule.Words.All() {
			chain = b.link(spellings[b.lexicon.numbers[word]], chain)
		}
		shape := grammar.Rule{Head: rule.Head, Body: grammar.Body{Left: rule.Left, Right: rule.Right}}
		if members[shape] == nil {
			shapes = append(shapes, shape)
		}
		members[shape] = append(members[shape], move{uint32(rule.Len), b.product(chain, epsilon)})
	}
	b.families = make([][]family, grammar.Youngest(rules)+1)
	for _, shape := range shapes {
		b.families[shape.Head] = append(b.families[shape.Head], family{shape.Left, shape.Right, b.layer(members[shape])})
	}
}

// layer sums products whose lengths stand in the place of words.
func (b *Builder) layer(products []move) layers {
	b.pairs = b.pairs[:0]
	b.gather(products)
	return slices.Clone(b.pairs)
}

// part derives what is only part of a sentence, and so is shorter than the longest.
func (b *Builder) part(of grammar.Nonterminal, steps int) layers {
	result, known := b.derived[goal{of, steps}]
	if !known {
		result = b.derive(goal{of, steps}, b.limits.Length-1)
		b.derived[goal{of, steps}] = result
	}
	return result
}

func (b *Builder) derive(g goal, longest int) layers {
	if g.steps < 1 {
		return nil
	}
	var products []move
	join := func(left, right layers) {
		for _, x := range left {
			for _, y := range right {
				length := x.first() + y.first()
				if b.allowance--; int(length) > longest || b.allowance < 0 {
					break
				}
				products = append(products, move{length, b.product(y.second(), x.second())})
			}
		}
	}
	for _, f := range b.families[g.of] {
		switch b.allowance--; {
		case b.allowance < 0:
			return nil
		case f.left == grammar.None && f.right == grammar.None:
			join(layers{pairOf(0, epsilon)}, f.words)
		case f.right == grammar.None:
			join(b.part(f.left, g.steps-1), f.words)
		case f.left == grammar.None:
			join(f.words, b.part(f.right, g.steps-1))
		default:
			// Each share of the steps counts only if it lets the left side say more.
			var before layers
			for share := 1; share < g.steps-1 && b.allowance >= 0; share++ {
				b.allowance--
				if left := b.part(f.left, share); !slices.Equal(left, before) {
					join(left, b.part(f.right, g.steps-1-share))
					before = left
				}
			}
		}
	}
	return b.layer(products)
}
