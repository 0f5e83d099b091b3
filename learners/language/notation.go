package language

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
)

// A Rule is one alternative of a nonterminal.
type Rule struct {
	Head string
	Body []Symbol
	// Weight is the probability written in brackets, or 0 if there is none.
	Weight float64
	// Line is where the rule's statement begins.
	Line int
}

// A Symbol is a token or the name of a nonterminal.
type Symbol struct {
	Text     string
	Terminal bool
}

// String writes r as [ParseRules] reads it.
func (r Rule) String() string {
	parts := []string{r.Head, "->"}
	for _, symbol := range r.Body {
		parts = append(parts, symbol.String())
	}
	if r.Weight != 0 {
		parts = append(parts, "["+strconv.FormatFloat(r.Weight, 'f', -1, 64)+"]")
	}
	return strings.Join(parts, " ")
}

// String writes s as a rule holds it. NLTK cannot write a token that has both kinds of quote; here
// it is $"…", with backslash escapes.
func (s Symbol) String() string {
	if !s.Terminal {
		return s.Text
	}
	switch text := strings.ReplaceAll(s.Text, noBreakSpace, " "); {
	case !strings.Contains(text, "'"):
		return "'" + text + "'"
	case !strings.Contains(text, `"`):
		return `"` + text + `"`
	default:
		return "$" + strconv.Quote(text)
	}
}

// ParseRules reads NLTK's notation for a CFG or a PCFG, and checks nothing but its syntax. The
// start is the symbol that %start names, or else the first rule's head; text may have no rules.
func ParseRules(name, text string) (start string, rules []Rule, err error) {
	file, err := parse(name, text)
	if err != nil {
		return "", nil, err
	}
	rules = make([]Rule, len(file.rules))
	for i, rule := range file.rules {
		if rule.paired {
			return "", nil, faultf(name, rule.Line, "a rule with => is not allowed here")
		}
		rules[i] = rule.Rule
	}
	return file.start, rules, nil
}

// A grammarFile is a grammar as it was written.
type grammarFile struct {
	name, start string
	startLine   int
	rules       []writtenRule
}

// A writtenRule is a rule whose Body is its form. If it is paired, it has a meaning of its own,
// and a nonterminal's text may end in a label such as :1.
type writtenRule struct {
	Rule
	meaning          []Symbol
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
		rule := writtenRule{Rule: Rule{Head: head, Line: line}}
		for s.rest != "" && s.rest[0] != '|' {
			if err := rule.readPart(s); err != nil {
				return err
			}
		}
		for _, symbol := range rule.Body {
			if !rule.paired && !symbol.Terminal && strings.Contains(symbol.Text, ":") {
				return fmt.Errorf("the label in %s links nothing, since its rule has no =>", symbol.Text)
			}
		}
		f.rules = append(f.rules, rule)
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
		r.meaning, r.Body, r.paired = r.Body, nil, true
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

// A scanner holds the unread part of a statement, which never begins with white space.
type scanner struct{ rest string }

func (s *scanner) advance(n int) string {
	read := s.rest[:n]
	s.rest = strings.TrimLeftFunc(s.rest[n:], unicode.IsSpace)
	return read
}

func (s *scanner) take(prefix string) bool {
	return strings.HasPrefix(s.rest, prefix) && s.advance(len(prefix)) != ""
}

// name reads a nonterminal, or returns "".
func (s *scanner) name() string {
	for i, r := range s.rest {
		begins := r == '_' || r == '/' || unicode.IsLetter(r) || unicode.IsNumber(r)
		if !begins && (i == 0 || !strings.ContainsRune("^<>-", r) && !unicode.IsMark(r)) {
			return s.advance(i)
		}
	}
	return s.advance(len(s.rest))
}

func (s *scanner) terminal() (token string, err error) {
	if s.rest[0] == '$' {
		quoted, err := strconv.QuotedPrefix(s.rest[1:])
		if err != nil {
			return "", fmt.Errorf("%s has a bad escape or no closing quote", excerpt(s.rest))
		}
		s.advance(1 + len(quoted))
		token, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
	} else {
		var closed bool
		if token, _, closed = strings.Cut(s.rest[1:], s.rest[:1]); !closed {
			return "", fmt.Errorf("%s has no closing quote", excerpt(s.rest))
		}
		s.advance(len(token) + 2)
	}
	token = strings.ReplaceAll(strings.ReplaceAll(token, " ", noBreakSpace), "\t", noBreakSpace)
	if !Phrase(token).Valid() {
		return "", fmt.Errorf("the token %s holds a line break or is not text", excerpt(token))
	}
	return token, nil
}

func (s *scanner) probability() (float64, error) {
	number, _, closed := strings.Cut(s.rest[1:], "]")
	p, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if !closed || err != nil || !(p >= 0 && p <= 1) {
		return 0, s.unexpected("a probability from 0 to 1, such as [0.25]")
	}
	s.advance(len(number) + 2)
	return p, nil
}

func (s *scanner) unexpected(wanted string) error {
	switch {
	case s.rest == "":
		return fmt.Errorf("expected %s, but the line ends", wanted)
	case s.rest[0] == '#':
		return errors.New("a comment needs a line of its own")
	}
	return fmt.Errorf("expected %s, but found %s", wanted, excerpt(s.rest))
}
