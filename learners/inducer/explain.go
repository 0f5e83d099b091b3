package inducer

import (
	"context"
	"fmt"
	"strings"

	"patois/learners/inducer/grammar"
	"patois/learners/language"
	"patois/learners/random"
)

// Explain gives a line to each step, with its gain and the grammar's size after it, and then the grammar.
func (l *learner) Explain(heard []*language.Utterance, rng *random.Stream) (string, error) {
	log := new(account)
	fmt.Fprintf(&log.text, "%-11s %6s %7s\n", "step", "gain", "size")
	s, err := l.learn(context.Background(), heard, rng, log)
	if err != nil {
		return "", err
	}
	fmt.Fprintf(&log.text, "\nThe language has %.15g sentences.\n\n%s", s.size, s.Describe())
	return log.text.String(), nil
}

// An account records the steps of an induction. A nil one records nothing.
type account struct {
	text     strings.Builder
	size     int
	notation description
}

func (a *account) step(kind string, gain int, detail string) {
	a.size -= gain
	fmt.Fprintf(&a.text, "%-11s %6d %7d  %s\n", kind, gain, a.size, detail)
}

func (a *account) incorporated(rules []grammar.Rule) {
	if a != nil {
		a.size = grammar.Size(rules)
		fmt.Fprintf(&a.text, "%-11s %6s %7d  a rule for each distinct sentence: %d\n", "incorporate", "", a.size, len(rules))
	}
}

func (a *account) compressed(rule grammar.Rule, gain int) {
	if a != nil {
		a.step("compress", gain, a.notation.write(rule))
	}
}

func (a *account) generalised(m grammar.Merger, gain int) {
	if a != nil {
		a.step("generalise", gain, a.notation.name(m.Younger)+" becomes "+a.notation.name(m.Older))
	}
}

func (a *account) invented(rules []grammar.Rule) {
	for i := 0; a != nil && i < len(rules); i++ {
		a.step("invent", -grammar.Size(rules[i:i+1]), a.notation.write(rules[i]))
	}
}
