package language

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// maxNonterminals is the most that a start symbol may reach.
const maxNonterminals = 100_000

// A compiler turns the rules of a file into productions.
type compiler struct {
	grammar *Grammar
	// rulesOf has the file's rules by their head, and numbers has the nonterminals met so far.
	rulesOf map[string][]*writtenRule
	numbers map[string]int32
}

// compile returns a grammar with the nonterminals and rules that start can reach, and nothing else
// set. An empty start means the file's own.
func compile(file *grammarFile, start string) (*Grammar, error) {
	g := &Grammar{file: file}
	c := compiler{grammar: g, rulesOf: map[string][]*writtenRule{}, numbers: map[string]int32{}}
	for i := range file.rules {
		rule := &file.rules[i]
		c.rulesOf[rule.Head] = append(c.rulesOf[rule.Head], rule)
	}
	startLine := 0
	if start == "" {
		start, startLine = file.start, file.startLine
	}
	_, err := c.number(start)
	if err != nil {
		return nil, faultf(file.name, startLine, "%v", err)
	}
	// The list of nonterminals grows as rules mention new ones.
	for head := 0; head < len(g.nonterminals); head++ {
		if err := c.addRules(int32(head)); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// number returns the number of a nonterminal, and adds it to the grammar if it is new.
func (c *compiler) number(name string) (int32, error) {
	number, ok := c.numbers[name]
	if ok {
		return number, nil
	}
	if c.rulesOf[name] == nil {
		return 0, c.undefined(name)
	}
	if len(c.numbers) == maxNonterminals {
		return 0, fmt.Errorf("the grammar passes the limit of %d nonterminals", maxNonterminals)
	}
	number = int32(len(c.numbers))
	c.numbers[name] = number
	c.grammar.nonterminals = append(c.grammar.nonterminals, nonterminal{name: name})
	return number, nil
}

// undefined returns the error for a nonterminal that has no rule.
func (c *compiler) undefined(name string) error {
	reason := name + " has no rule; a token needs quotes"
	if len(c.numbers) == 0 {
		reason = "the start symbol " + name + " has no rule"
	}
	defined := slices.Sorted(maps.Keys(c.rulesOf))
	near := Nearest(name, defined)
	if near != "" {
		return fmt.Errorf("%s; did you mean %s?", reason, near)
	}
	return fmt.Errorf("%s (those with rules are %s)", reason, firstFew(defined))
}

// addRules adds a production to the grammar for each rule of one nonterminal.
func (c *compiler) addRules(head int32) error {
	g := c.grammar
	rules := c.rulesOf[g.nonterminals[head].name]
	weighted := slices.ContainsFunc(rules, func(r *writtenRule) bool { return r.weighted })
	g.nonterminals[head].weighted = weighted
	weights, err := weightsOf(rules, weighted)
	if err != nil {
		return faultf(g.file.name, rules[0].Line, "%v", err)
	}
	for _, rule := range rules {
		p := production{head: head, line: rule.Line}
		if err := c.setSides(&p, rule); err != nil {
			return faultf(g.file.name, rule.Line, "%v", err)
		}
		n := &g.nonterminals[head]
		n.rules = append(n.rules, int32(len(g.rules)))
		g.rules = append(g.rules, p)
	}
	g.setWeights(head, weights)
	return nil
}

// setWeights gives the rules of a nonterminal chances in proportion to their weights.
func (g *Grammar) setWeights(head int32, weights []float64) {
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	n := &g.nonterminals[head]
	n.cumulative = make([]float64, len(weights))
	sum := 0.0
	for i, r := range n.rules {
		g.rules[r].chance = weights[i] / total
		sum += g.rules[r].chance
		n.cumulative[i] = sum
	}
}

// weightsOf gives the weights of one nonterminal's rules: equal ones, unless they are weighted.
func weightsOf(rules []*writtenRule, weighted bool) ([]float64, error) {
	const tolerance = 0.01 // as in NLTK
	if !weighted {
		return slices.Repeat([]float64{1}, len(rules)), nil
	}
	weights := make([]float64, len(rules))
	sum := 0.0
	for i, rule := range rules {
		weights[i] = rule.Weight
		sum += rule.Weight
	}
	if math.Abs(sum-1) > tolerance+1e-9 {
		return nil, fmt.Errorf("the probabilities of %s sum to %.4g, not 1", rules[0].Head, sum)
	}
	return weights, nil
}

// setSides sets the children and both sides of p from a rule. Each nonterminal of the meaning is
// matched with the first unmatched one of the form that has the same name and label.
func (c *compiler) setSides(p *production, rule *writtenRule) error {
	unmatched := map[string][]int{} // indices of children, by name and label
	form := make([]part, len(rule.Body))
	for i, symbol := range rule.Body {
		if symbol.Terminal {
			form[i].token = symbol.Text
			continue
		}
		name, _, _ := strings.Cut(symbol.Text, ":")
		child, err := c.number(name)
		if err != nil {
			return err
		}
		form[i].child = len(p.children)
		unmatched[symbol.Text] = append(unmatched[symbol.Text], len(p.children))
		p.children = append(p.children, child)
	}
	p.sides[formSide] = form
	if !rule.paired {
		p.sides[meaningSide] = form
		return nil
	}

	meaning := make([]part, len(rule.Meaning))
	for i, symbol := range rule.Meaning {
		if symbol.Terminal {
			meaning[i].token = symbol.Text
			continue
		}
		partners := unmatched[symbol.Text]
		if len(partners) == 0 {
			return fmt.Errorf("%s on the left of => has no partner on the right", symbol.Text)
		}
		meaning[i].child = partners[0]
		unmatched[symbol.Text] = partners[1:]
	}
	for _, symbol := range rule.Body {
		if !symbol.Terminal && len(unmatched[symbol.Text]) > 0 {
			return fmt.Errorf("%s on the right of => has no partner on the left", symbol.Text)
		}
	}
	p.sides[meaningSide] = meaning
	return nil
}
