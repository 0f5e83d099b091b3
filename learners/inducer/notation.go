package inducer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"patois/learners"
	"patois/learners/inducer/grammar"
	"patois/learners/language"
	"patois/learners/random"
)

// A description is all that fixes a speaker. The order of its rules fixes which sentence a given
// draw picks, so writing and reading keep it.
type description struct {
	rules  []grammar.Rule
	limits grammar.Limits
	// names holds those of a grammar that was read, from Start on.
	names []string
}

// Describe writes NLTK's notation, with the limits as comments.
func (d *description) Describe() string {
	var text strings.Builder
	fmt.Fprintf(&text, "# max_length: %d\n# max_steps: %d\n%%start %s\n", d.limits.Length, d.limits.Steps, d.name(grammar.Start))
	for _, rule := range d.rules {
		text.WriteString(d.write(rule) + "\n")
	}
	return text.String()
}

func (d *description) name(n grammar.Nonterminal) string {
	const letters = "SABCDEFGHIJKLMNOPQRTUVWXYZ"
	switch i := int(n - grammar.Start); {
	case d.names != nil:
		return d.names[i]
	case i < len(letters):
		return letters[i : i+1]
	default:
		return "N" + strconv.Itoa(i)
	}
}

func (d *description) write(rule grammar.Rule) string {
	written := language.Rule{Head: d.name(rule.Head)}
	if rule.Left != grammar.None {
		written.Body = append(written.Body, language.Symbol{Text: d.name(rule.Left)})
	}
	for word := range rule.Words.All() {
		written.Body = append(written.Body, language.Symbol{Text: word, Terminal: true})
	}
	if rule.Right != grammar.None {
		written.Body = append(written.Body, language.Symbol{Text: d.name(rule.Right)})
	}
	return written.String()
}

// alphabet returns the words of the rules, sorted.
func (d *description) alphabet() []string {
	words := map[string]bool{}
	for _, rule := range d.rules {
		for word := range rule.Words.All() {
			words[word] = true
		}
	}
	return slices.Sorted(maps.Keys(words))
}

// Restore takes the grammar as it stands: nothing is compressed or invented.
func (l *learner) Restore(text string, _ *random.Stream) (learners.Speaker, error) {
	d, err := l.read(text)
	if err != nil {
		return nil, err
	}
	w := workshops.Get().(*workshop)
	defer workshops.Put(w)
	w.rules = append(w.rules[:0], d.rules...)
	w.chart.Hear(nil)
	s, err := w.finish(context.Background(), d.limits, l.invention, nil)
	if err != nil {
		return nil, err
	}
	s.names = d.names
	return s, nil
}

func (l *learner) read(text string) (*description, error) {
	start, written, err := language.ParseRules("state", text)
	if err != nil {
		return nil, err
	}
	d := &description{names: []string{cmp.Or(start, "S")}}
	numbers := map[string]grammar.Nonterminal{d.names[0]: grammar.Start}
	for _, w := range written {
		if numbers[w.Head] == grammar.None {
			if len(d.names) == math.MaxInt16-1 {
				return nil, fmt.Errorf("state:%d: a grammar may have at most %d nonterminals", w.Line, len(d.names))
			}
			d.names = append(d.names, w.Head)
			numbers[w.Head] = grammar.Nonterminal(len(d.names))
		}
	}
	seen := map[grammar.Rule]bool{}
	for _, w := range written {
		rule, err := readRule(w, numbers)
		if err != nil {
			return nil, fmt.Errorf("state:%d: %.80s: %w", w.Line, w, err)
		}
		if !seen[rule] {
			seen[rule], d.rules = true, append(d.rules, rule)
		}
	}
	if len(d.rules) > 0 && !slices.ContainsFunc(d.rules, func(r grammar.Rule) bool { return r.Head == grammar.Start }) {
		return nil, fmt.Errorf("state: the start symbol %s has no rule", start)
	}
	d.limits, err = l.readLimits(text, d.rules)
	return d, err
}

func readRule(w language.Rule, numbers map[string]grammar.Nonterminal) (grammar.Rule, error) {
	rule := grammar.Rule{Head: numbers[w.Head]}
	var words []string
	legal := true
	for i, symbol := range w.Body {
		switch n := numbers[symbol.Text]; {
		case symbol.Terminal:
			words = append(words, symbol.Text)
		case n == grammar.None:
			return rule, fmt.Errorf("%s has no rule; a token needs quotes", symbol.Text)
		case i == 0:
			rule.Left = n
		case i == len(w.Body)-1:
			rule.Right = n
		default:
			legal = false
		}
	}
	rule.Words, rule.Len = language.Join(words...), int32(len(words))
	if branches := rule.Left != grammar.None && rule.Right != grammar.None; !legal || branches != (len(words) == 0) {
		return rule, errors.New("the inducer's rules are A -> t, A -> B t, A -> t B and A -> B C, " +
			"where t is one or more tokens; founders.grammar takes any grammar")
	}
	if w.Weight != 0 {
		return rule, fmt.Errorf("the inducer's rules have no probabilities, so [%g] would be lost", w.Weight)
	}
	return rule, nil
}

// readLimits takes each limit from the parameters, or else the text's comments, or else makes it
// wide enough to cut off nothing.
func (l *learner) readLimits(text string, rules []grammar.Rule) (grammar.Limits, error) {
	limits, finite := grammar.Extent(rules)
	if !finite {
		limits.Steps = grammar.Widest.Steps
	}
	for line := range strings.Lines(text) {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "#")
		key, value, _ := strings.Cut(comment, ":")
		limit, most := &limits.Length, grammar.Widest.Length
		if key = strings.TrimSpace(key); key == "max_steps" {
			limit, most = &limits.Steps, grammar.Widest.Steps
		}
		if isComment && (key == "max_length" || key == "max_steps") {
			if *limit, _ = strconv.Atoi(strings.TrimSpace(value)); *limit < 1 || *limit > most {
				return limits, fmt.Errorf("state: %q needs a whole number from 1 to %d", strings.TrimSpace(line), most)
			}
		}
	}
	if !finite && learners.ValueOr(l.MaxLength, limits.Length) == 0 {
		return limits, learners.BadParam("max_length", "is needed, because the state's grammar is recursive or its sentences pass %d tokens",
			grammar.Widest.Length)
	}
	return grammar.Limits{Length: learners.ValueOr(l.MaxLength, max(limits.Length, 1)), Steps: learners.ValueOr(l.MaxSteps, max(limits.Steps, 1))}, nil
}
