package language

import (
	"slices"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
)

// checkProductive names a nonterminal that yields no string.
func (g *Grammar) checkProductive() error {
	productive := make([]bool, len(g.nonterminals))
	missing, users := make([]int, len(g.rules)), make([][]int, len(g.nonterminals))
	var ready []int32
	for r, rule := range g.rules {
		if missing[r] = len(rule.children); missing[r] == 0 {
			ready = append(ready, rule.head)
		}
		for _, child := range rule.children {
			users[child] = append(users[child], r)
		}
	}
	for ; len(ready) > 0; ready = ready[1:] {
		if productive[ready[0]] {
			continue
		}
		productive[ready[0]] = true
		for _, r := range users[ready[0]] {
			if missing[r]--; missing[r] == 0 {
				ready = append(ready, g.rules[r].head)
			}
		}
	}
	if !slices.Contains(productive, false) {
		return nil
	}
	// The cause is a group that is stuck although all that it uses is sound.
	stuck := g.recursiveGroups(func(p *production) bool { return !productive[p.head] })
	first := slices.IndexFunc(stuck, func(group []int32) bool { return !productive[group[0]] })
	return g.blame(stuck[first][0], "%s yields no sentence: it has no rule that ends its recursion")
}

// checkEnding names a nonterminal that sampling can reach and whose mean length is infinite.
func (g *Grammar) checkEnding() error {
	groups := g.recursiveGroups(func(p *production) bool { return p.chance > 0 })
	sampled := map[int32]bool{0: true}
	for _, group := range slices.Backward(groups) {
		if !slices.ContainsFunc(group, func(n int32) bool { return sampled[n] }) {
			continue
		}
		// births[i][j] is how many of member j one expansion of member i makes, on average.
		births := make([][]birth, len(group))
		for i, member := range group {
			for _, r := range g.nonterminals[member].rules {
				for _, child := range g.rules[r].children {
					sampled[child] = sampled[child] || g.rules[r].chance > 0
					if j, inside := slices.BinarySearch(group, child); inside {
						births[i] = append(births[i], birth{j, g.rules[r].chance})
					}
				}
			}
		}
		if !diesOut(births) {
			return g.blame(group[0], "%s recurses endlessly: on average it makes at least one more of itself; "+
				"give its recursive rules lower probabilities, as in [0.2]")
		}
	}
	return nil
}

type birth struct {
	kind int
	mean float64
}

// diesOut reports whether a branching process with mean matrix M has a finite mean size. It
// iterates x = 1 + Mx. Once a sweep moves every x by well under 1, Mx < x, which proves that M's
// spectral radius is below 1. A process within about 1/sweeps of that edge counts as endless.
func diesOut(births [][]birth) bool {
	const sweeps, huge = 20_000, 1e12
	sizes, residual := make([]float64, len(births)), 1.0
	size := func(i int) float64 {
		total := 1.0
		for _, b := range births[i] {
			total += b.mean * sizes[b.kind]
		}
		return total
	}
	for sweep := 0; sweep < sweeps && residual > 0.5 && sizes[0] < huge; sweep++ {
		for i := range slices.Backward(births) {
			sizes[i] = size(i)
		}
		residual = 0
		for i := range births {
			residual = max(residual, size(i)-sizes[i])
		}
	}
	return residual <= 0.5 && sizes[0] < huge
}

// recursiveGroups returns the strongly connected components of the graph of the chosen rules. Each
// is sorted, and comes after all that it uses.
func (g *Grammar) recursiveGroups(chosen func(*production) bool) [][]int32 {
	uses := simple.NewDirectedGraph()
	for n := range g.nonterminals {
		uses.AddNode(simple.Node(n))
	}
	for r := range g.rules {
		for _, child := range g.rules[r].children {
			if rule := &g.rules[r]; child != rule.head && chosen(rule) {
				uses.SetEdge(simple.Edge{F: simple.Node(rule.head), T: simple.Node(child)})
			}
		}
	}
	// The stabilised sort leaves a nil for each cycle, and lists the cycles in its error.
	sorted, err := topo.SortStabilized(uses, nil)
	cycles, _ := err.(topo.Unorderable) //nolint:errorlint // it is never wrapped
	groups := make([][]int32, len(sorted))
	for i, node := range sorted {
		group := &groups[len(sorted)-1-i]
		if node != nil {
			*group = []int32{int32(node.ID())}
			continue
		}
		for _, member := range cycles[0] {
			*group = append(*group, int32(member.ID()))
		}
		cycles = cycles[1:]
	}
	return groups
}

// blame returns an error at a nonterminal's first rule; format takes its name.
func (g *Grammar) blame(n int32, format string) error {
	return faultf(g.file.name, g.rules[g.nonterminals[n].rules[0]].line, format, g.nonterminals[n].name)
}
