package language

import (
	"slices"
	"strconv"
	"strings"
)

// maxListed is the most utterances that [Grammar.List] returns.
const maxListed = 20_000

// Holds is [Grammar.Derives], but for silence. It is faster on a grammar that can be listed.
func (g *Grammar) Holds(u *Utterance) bool {
	listing := g.List()
	switch {
	case listing == nil:
		return !u.Silent() && g.Derives(u)
	case g.synchronous():
		return listing.Holds(u)
	}
	return listing.Holds(&Utterance{Form: u.Form})
}

// List returns the language with its probabilities, in the order of [Compare]. It returns nil if the
// grammar is recursive, or has more than 20,000 utterances.
func (g *Grammar) List() *Listing {
	g.listOnce.Do(func() {
		language, finite := g.enumerate(maxListed)
		if !finite || slices.ContainsFunc(g.groups, g.recurses) {
			return
		}
		utterances := language.utterances()
		probabilities := make([]float64, len(utterances))
		for i, u := range utterances {
			probabilities[i] = language.probability[templateOf(u)]
		}
		g.listing = Weigh(utterances, probabilities)
	})
	return g.listing
}

// Sentences returns the whole language, in the order of [Compare]. It returns false if the language
// is infinite, has more than limit utterances, or has one that passes [MaxLength].
func (g *Grammar) Sentences(limit int) ([]*Utterance, bool) {
	language, finite := g.enumerate(limit)
	if !finite {
		return nil, false
	}
	return language.utterances(), true
}

// A template is the text of each side, with a space after every token. A child that is still to be
// filled in stands as its gap.
type template [2]string

func gap(child int) string { return "\t" + strconv.Itoa(child) + "\n" }

func templateOf(u *Utterance) template {
	return template{formSide: u.Form.Spaced(), meaningSide: u.Meaning.Spaced()}
}

// A templateSet holds distinct templates in a fixed order, with the probability of each.
type templateSet struct {
	templates   []template
	probability map[template]float64
}

func newTemplateSet() *templateSet { return &templateSet{probability: map[template]float64{}} }

func (s *templateSet) add(t template, probability float64) {
	_, present := s.probability[t]
	if !present {
		s.templates = append(s.templates, t)
	}
	s.probability[t] += probability
}

func (s *templateSet) utterances() []*Utterance {
	utterances := make([]*Utterance, len(s.templates))
	for i, t := range s.templates {
		utterances[i] = &Utterance{
			Form:    Phrase(strings.TrimSuffix(t[formSide], " ")),
			Meaning: Phrase(strings.TrimSuffix(t[meaningSide], " ")),
		}
	}
	slices.SortFunc(utterances, Compare)
	return utterances
}

// enumerate returns what the start symbol yields. The probabilities leave out recursive rules.
func (g *Grammar) enumerate(limit int) (*templateSet, bool) {
	// Every nonterminal is of use, so none has a larger language than the start symbol.
	languages := make([]*templateSet, len(g.nonterminals))
	for _, group := range g.groups {
		if !g.enumerateGroup(group, languages, limit) {
			return nil, false
		}
	}
	return languages[0], true
}

// rulesOf returns the rules of a group's members: those that use a member, and the others.
func (g *Grammar) rulesOf(group []int32) (recursive, others []*production) {
	for _, member := range group {
		for _, index := range g.nonterminals[member].rules {
			rule := &g.rules[index]
			if firstMember(rule, group) >= 0 {
				recursive = append(recursive, rule)
			} else {
				others = append(others, rule)
			}
		}
	}
	return recursive, others
}

func (g *Grammar) recurses(group []int32) bool {
	recursive, _ := g.rulesOf(group)
	return len(recursive) > 0
}

// firstMember returns which of a rule's children is the first that belongs to a group, or -1.
func firstMember(rule *production, group []int32) int {
	return slices.IndexFunc(rule.children, func(child int32) bool {
		_, found := slices.BinarySearch(group, child)
		return found
	})
}

// enumerateGroup sets the language of mutually recursive nonterminals. That is finite only if
// recursion adds no token, and then all members share what the other rules yield.
func (g *Grammar) enumerateGroup(group []int32, languages []*templateSet, limit int) bool {
	recursive, others := g.rulesOf(group)
	language := newTemplateSet()
	for _, rule := range others {
		yield, ok := g.expand(rule, languages, limit)
		if !ok {
			return false
		}
		for _, t := range yield.templates {
			language.add(t, yield.probability[t])
		}
		if len(language.templates) > limit {
			return false
		}
	}
	for _, member := range group {
		languages[member] = language
	}
	for _, rule := range recursive {
		if addsTokens(rule, firstMember(rule, group), languages) {
			return false
		}
	}
	return true
}

// addsTokens reports whether a rule can yield any token beside what one of its children does.
func addsTokens(rule *production, child int, languages []*templateSet) bool {
	if max(len(rule.sides[formSide]), len(rule.sides[meaningSide])) > len(rule.children) {
		return true
	}
	onlyEmpty := []template{{}}
	for i, other := range rule.children {
		if i != child && !slices.Equal(languages[other].templates, onlyEmpty) {
			return true
		}
	}
	return false
}

// expand returns all that a rule yields, unless that passes a limit.
func (g *Grammar) expand(rule *production, languages []*templateSet, limit int) (*templateSet, bool) {
	partial := newTemplateSet()
	partial.add(g.templateOfRule(rule), rule.chance)
	for i, child := range rule.children {
		fillers := languages[child]
		childGap := gap(i)
		filled := newTemplateSet()
		for _, t := range partial.templates {
			for _, filler := range fillers.templates {
				form := strings.Replace(t[formSide], childGap, filler[formSide], 1)
				meaning := strings.Replace(t[meaningSide], childGap, filler[meaningSide], 1)
				filled.add(template{form, meaning}, partial.probability[t]*fillers.probability[filler])
				length := max(strings.Count(form, " "), strings.Count(meaning, " "))
				if length > MaxLength || len(filled.templates) > limit {
					return nil, false
				}
			}
		}
		partial = filled
	}
	return partial, true
}

func (g *Grammar) templateOfRule(rule *production) template {
	var t template
	for side := range g.sides {
		var written strings.Builder
		for _, part := range rule.sides[side] {
			if part.token == "" {
				written.WriteString(gap(part.child))
			} else {
				written.WriteString(part.token + " ")
			}
		}
		t[side] = written.String()
	}
	return t
}
