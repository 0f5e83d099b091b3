package finiteug

import (
	"strings"

	"patois/learners/language"
)

// derivationEntropy returns the entropy, in bits, of the derivations of a valid grammar file. That
// is the entropy of its sentences if none has two derivations, and otherwise an upper bound.
func derivationEntropy(file string, data []byte) (float64, error) {
	text, err := language.Text(file, data)
	if err != nil {
		return 0, err
	}
	start, rules, err := language.ParseRules(file, text)
	if err != nil {
		return 0, err
	}
	type nonterminal struct {
		rules           []language.Rule
		weight, entropy float64
		sweep           int
	}
	symbols := map[string]*nonterminal{}
	for _, rule := range rules {
		if symbols[rule.Head] == nil {
			symbols[rule.Head] = new(nonterminal)
		}
		n := symbols[rule.Head]
		n.rules, n.weight = append(n.rules, rule), n.weight+rule.Weight
	}
	// A symbol's entropy is that of its choice of rule, plus the mean of its children's. Sweeps
	// rise to that fixed point, which is finite because the grammar's mean length is.
	sweep, rising := 0, true
	var entropy func(n *nonterminal) float64
	entropy = func(n *nonterminal) float64 {
		if n.sweep == sweep {
			return n.entropy
		}
		n.sweep = sweep
		total := 0.0
		for _, rule := range n.rules {
			chance := 1 / float64(len(n.rules))
			if n.weight > 0 {
				chance = rule.Weight / n.weight
			}
			total += surprise(chance)
			for _, symbol := range rule.Body {
				if name, _, _ := strings.Cut(symbol.Text, ":"); !symbol.Terminal && chance > 0 {
					total += chance * entropy(symbols[name])
				}
			}
		}
		rising, n.entropy = rising || total > n.entropy*(1+1e-14), total
		return total
	}
	for rising {
		sweep, rising = sweep+1, false
		entropy(symbols[start])
	}
	return symbols[start].entropy, nil
}
