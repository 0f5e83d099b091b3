package language

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// maxRules is the most alternatives that a grammar may have.
const maxRules = 2_000_000

// A grammarFile is a grammar as it was written.
type grammarFile struct {
	name, start string
	// startLine is the line of %start, or 0 if there is none.
	startLine int
	rules     []writtenRule
}

// A writtenRule is paired if it has =>, and weighted if it has a probability.
type writtenRule struct {
	PairedRule
	paired, weighted bool
}

// readGrammarFile decodes and parses a file, which must have a rule.
func readGrammarFile(name string, data []byte) (*grammarFile, error) {
	text, err := Text(name, data)
	if err != nil {
		return nil, err
	}
	file, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	if len(file.rules) == 0 {
		return nil, faultf(name, 0, "the file has no rules")
	}
	return file, nil
}

// parse reads the notation of docs/files.md, and checks nothing but its syntax.
func parse(name, text string) (*grammarFile, error) {
	file := &grammarFile{name: name}
	for line, statement := range statements(text) {
		read := file.readRules
		if statement[0] == '%' {
			read = file.readDirective
		}
		if err := read(&scanner{statement}, line); err != nil {
			return nil, faultf(name, line, "%v", err)
		}
	}
	if file.start == "" && len(file.rules) > 0 {
		file.start = file.rules[0].Head
	}
	return file, nil
}

// statements yields each statement of text, with the number of its first line. A statement is a line
// that is neither blank nor a comment, joined to the next if it ends in a backslash.
func statements(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var pieces []string
		number, first := 0, 0
		// The added line end closes a last statement that ends in a backslash.
		for line := range strings.SplitSeq(text+"\n", "\n") {
			number++
			if len(pieces) == 0 {
				first = number
			}
			piece, continued := strings.CutSuffix(strings.TrimSpace(line), `\`)
			if strings.HasPrefix(piece, "#") {
				continue
			}
			pieces = append(pieces, strings.TrimSpace(piece))
			if continued {
				continue
			}
			statement := strings.TrimSpace(strings.Join(pieces, " "))
			pieces = pieces[:0]
			if statement == "" {
				continue
			}
			if !yield(first, statement) {
				return
			}
		}
	}
}

// readDirective reads a statement such as "%start S".
func (f *grammarFile) readDirective(s *scanner, line int) error {
	statement := s.rest
	s.advance(len("%"))
	directive := s.name()
	if directive != "start" {
		return fmt.Errorf("the only directive is %%start, but found %s", Excerpt(statement))
	}
	f.start = s.name()
	f.startLine = line
	if f.start == "" || s.rest != "" {
		return fmt.Errorf("%%start takes one nonterminal, but found %s", Excerpt(statement))
	}
	return nil
}

// readRules reads a statement such as "S -> A B | 'c'", and adds a rule for each alternative.
func (f *grammarFile) readRules(s *scanner, line int) error {
	head, err := readHead(s)
	if err != nil {
		return err
	}
	for {
		var rule writtenRule
		rule.Head, rule.Line = head, line
		if err := rule.readAlternative(s); err != nil {
			return err
		}
		f.rules = append(f.rules, rule)
		if len(f.rules) > maxRules {
			return fmt.Errorf("the grammar passes the limit of %d rules", maxRules)
		}
		if s.rest == "" {
			return nil
		}
		s.advance(len("|"))
	}
}

// readHead reads the nonterminal that begins a rule, and the arrow after it.
func readHead(s *scanner) (string, error) {
	head := s.name()
	switch {
	case head == "" && s.at("|"):
		return "", errors.New(`a line cannot begin with |; end the line above with \ to continue its rule`)
	case head == "":
		return "", s.unexpected("a nonterminal to begin a rule")
	case s.at("->"):
		s.advance(len("->"))
		return head, nil
	case strings.Contains(head, "->"):
		return "", fmt.Errorf("put a space before the arrow in %s, since a name may hold - and >", Excerpt(head))
	default:
		return "", s.unexpected("-> after " + Excerpt(head))
	}
}

// readAlternative reads up to the next | or the end of the statement.
func (r *writtenRule) readAlternative(s *scanner) error {
	for s.rest != "" && !s.at("|") {
		if err := r.readPart(s); err != nil {
			return err
		}
		if len(r.Body) > MaxLength {
			return fmt.Errorf("a rule of %s passes the limit of %d symbols", r.Head, MaxLength)
		}
	}
	if r.paired {
		return nil
	}
	labelled := slices.IndexFunc(r.Body, func(s Symbol) bool { return !s.Terminal && strings.Contains(s.Text, ":") })
	if labelled >= 0 {
		return fmt.Errorf("the label in %s links nothing, since its rule has no =>", r.Body[labelled].Text)
	}
	r.Meaning = r.Body
	return nil
}

// readPart reads one symbol, probability or =>.
func (r *writtenRule) readPart(s *scanner) error {
	switch {
	case s.at("=>"):
		if r.paired {
			return errors.New("an alternative has only one =>; is a | missing?")
		}
		s.advance(len("=>"))
		r.Meaning = r.Body // what came before the arrow
		r.Body = nil
		r.paired = true
	case s.at("["):
		weight, err := s.probability()
		if err != nil {
			return err
		}
		r.Weight, r.weighted = weight, true
	case s.at(`'`), s.at(`"`), s.at(`$"`):
		token, err := s.terminal()
		if err != nil {
			return err
		}
		if token != "" {
			r.Body = append(r.Body, Symbol{Text: token, Terminal: true})
		}
	default:
		name, err := s.labelledName()
		if err != nil {
			return err
		}
		r.Body = append(r.Body, Symbol{Text: name})
	}
	return nil
}
