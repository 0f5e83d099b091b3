package language

import (
	"errors"
	"fmt"
	"iter"
	"strings"
)

// maxRules is the most alternatives that a grammar may have.
const maxRules = 2_000_000

// A grammarFile is a grammar as it was written.
type grammarFile struct {
	name, start string
	startLine   int
	rules       []writtenRule
}

// A writtenRule is paired if it has =>, and weighted if it has a probability.
type writtenRule struct {
	PairedRule
	paired, weighted bool
}

func parse(name, text string) (*grammarFile, error) {
	file := &grammarFile{name: name}
	for number, statement := range statements(text) {
		read := file.readRules
		if statement[0] == '%' {
			read = file.readDirective
		}
		if err := read(&scanner{statement}, number); err != nil {
			return nil, faultf(name, number, "%v", err)
		}
	}
	if file.start == "" && len(file.rules) > 0 {
		file.start = file.rules[0].Head
	}
	return file, nil
}

// statements yields the lines of text, with each that ends in a backslash joined to the next. A
// blank line ends a statement.
func statements(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var pieces []string
		number, first := 0, 0
		for line := range strings.SplitSeq(text+"\n", "\n") {
			if number++; len(pieces) == 0 {
				first = number
			}
			piece, continued := strings.CutSuffix(strings.TrimSpace(line), `\`)
			if strings.HasPrefix(piece, "#") {
				continue
			}
			if pieces = append(pieces, strings.TrimSpace(piece)); continued {
				continue
			}
			if statement := strings.TrimSpace(strings.Join(pieces, " ")); statement != "" && !yield(first, statement) {
				return
			}
			pieces = pieces[:0]
		}
	}
}

func (f *grammarFile) readDirective(s *scanner, line int) error {
	statement := s.rest
	if s.take("%"); s.name() != "start" {
		return fmt.Errorf("the only directive is %%start, but found %s", excerpt(statement))
	}
	if f.start, f.startLine = s.name(), line; f.start == "" || s.rest != "" {
		return fmt.Errorf("%%start takes one nonterminal, but found %s", excerpt(statement))
	}
	return nil
}

func (f *grammarFile) readRules(s *scanner, line int) error {
	head := s.name()
	switch {
	case head == "" && s.take("|"):
		return errors.New(`a line cannot begin with |; end the line above with \ to continue its rule`)
	case head == "":
		return s.unexpected("a nonterminal to begin a rule")
	case s.take("->"):
	case strings.Contains(head, "->"):
		return fmt.Errorf("put a space before the arrow in %s, since a name may hold - and >", excerpt(head))
	default:
		return s.unexpected("-> after " + excerpt(head))
	}
	for more := true; more; more = s.take("|") {
		rule := writtenRule{PairedRule: PairedRule{Rule: Rule{Head: head, Line: line}}}
		for s.rest != "" && s.rest[0] != '|' {
			if err := rule.readPart(s); err != nil {
				return err
			}
			if len(rule.Body) > MaxLength {
				return fmt.Errorf("a rule of %s passes the limit of %d symbols", head, MaxLength)
			}
		}
		for _, symbol := range rule.Body {
			if !rule.paired && !symbol.Terminal && strings.Contains(symbol.Text, ":") {
				return fmt.Errorf("the label in %s links nothing, since its rule has no =>", symbol.Text)
			}
		}
		if !rule.paired {
			rule.Meaning = rule.Body
		}
		if f.rules = append(f.rules, rule); len(f.rules) > maxRules {
			return fmt.Errorf("the grammar passes the limit of %d rules", maxRules)
		}
	}
	return nil
}

// readPart reads one symbol, probability or =>.
func (r *writtenRule) readPart(s *scanner) (err error) {
	switch {
	case s.take("=>"):
		if r.paired {
			return errors.New("an alternative has only one =>; is a | missing?")
		}
		r.Meaning, r.Body, r.paired = r.Body, nil, true
	case s.rest[0] == '[':
		r.Weight, err = s.probability()
		r.weighted = true
	case s.rest[0] == '\'' || s.rest[0] == '"' || strings.HasPrefix(s.rest, `$"`):
		var token string
		if token, err = s.terminal(); token != "" {
			r.Body = append(r.Body, Symbol{token, true})
		}
	default:
		name := s.name()
		if name == "" {
			return s.unexpected("a nonterminal or a token in straight quotes")
		}
		if s.take(":") {
			label := s.name()
			if label == "" {
				return s.unexpected("a label after " + name + ":")
			}
			name += ":" + label
		}
		r.Body = append(r.Body, Symbol{Text: name})
	}
	return err
}
