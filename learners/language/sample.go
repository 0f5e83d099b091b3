package language

import (
	"sort"
	"sync"

	"patois/learners/random"
)

// maxSteps is the most rules that one sampled sentence may use.
const maxSteps = 100 * MaxLength

// A derivation is the reusable memory of one sample.
type derivation struct {
	// tree holds nodes end to end: a rule's index, then the place of each child's node.
	tree          []int32
	text          []byte
	steps, length int
}

var derivations = sync.Pool{New: func() any { return new(derivation) }}

// Sample draws an utterance by the rules' probabilities. One that passes [MaxLength] is an error:
// to cut it or draw again would change the distribution unseen.
func (g *Grammar) Sample(rng *random.Stream) (*Utterance, error) {
	d := derivations.Get().(*derivation)
	defer derivations.Put(d)
	d.tree, d.steps = d.tree[:0], 0
	if !d.grow(g, 0, rng) {
		return nil, faultf(g.file.name, 0, "a sentence drawn from %s used more than %d rules", g.nonterminals[0].name, maxSteps)
	}
	var phrases [2]Phrase
	for side := range g.sides {
		d.text, d.length = d.text[:0], 0
		if d.write(g, 0, side); d.length > MaxLength {
			return nil, faultf(g.file.name, 0, "a sentence drawn from %s passed the limit of %d tokens; make its recursion rarer",
				g.nonterminals[0].name, MaxLength)
		}
		phrases[side] = Phrase(d.text[:max(0, len(d.text)-1)])
	}
	return &Utterance{Form: phrases[formSide], Meaning: phrases[meaningSide]}, nil
}

// grow appends a random tree for a nonterminal, unless that takes too many steps.
func (d *derivation) grow(g *Grammar, symbol int32, rng *random.Stream) bool {
	if d.steps++; d.steps > maxSteps {
		return false
	}
	n, choice := &g.nonterminals[symbol], 0
	if last := len(n.rules) - 1; last > 0 {
		draw := rng.Float64() * n.cumulative[last]
		choice = sort.Search(last, func(i int) bool { return n.cumulative[i] > draw })
	}
	node, children := len(d.tree), g.rules[n.rules[choice]].children
	d.tree = append(append(d.tree, n.rules[choice]), children...)
	for i, child := range children {
		if d.tree[node+1+i] = int32(len(d.tree)); !d.grow(g, child, rng) {
			return false
		}
	}
	return true
}

// write appends one side's tokens under a node, each with a space after it.
func (d *derivation) write(g *Grammar, node int32, side int) {
	for _, part := range g.rules[d.tree[node]].sides[side] {
		switch {
		case d.length > MaxLength:
			return
		case part.token == "":
			d.write(g, d.tree[int(node)+1+part.child], side)
		default:
			d.text = append(append(d.text, part.token...), ' ')
			d.length++
		}
	}
}
