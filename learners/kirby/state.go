package kirby

import (
	"context"
	"fmt"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// A description is a synchronous grammar file. Beside the categories it has these heads, and this comment.
const (
	sentenceHead    = "S"
	alphabetHead    = "Alphabet"
	expressibleNote = "# meanings expressible before invention: %d\n"
)

func terminal(token string) language.Symbol { return language.Symbol{Text: token, Terminal: true} }

func (r *rule) String() string {
	written := language.PairedRule{Rule: language.Rule{Head: sentenceHead}}
	for _, s := range r.slots {
		if s.category == nil {
			written.Meaning = append(written.Meaning, terminal(s.value))
		} else {
			written.Meaning = append(written.Meaning, language.Symbol{Text: s.category.name})
		}
	}
	for _, symbol := range r.body {
		if isGap(symbol) {
			written.Body = append(written.Body, written.Meaning[featureOf(symbol)])
		} else {
			written.Body = append(written.Body, terminal(symbol))
		}
	}
	return written.String()
}

// An entry is a word in its category.
type entry struct {
	category *category
	word
}

func (e entry) String() string {
	return language.PairedRule{Rule: spell(e.category.name, e.letters), Meaning: []language.Symbol{terminal(e.value)}}.String()
}

func spell(head string, letters []string) language.Rule {
	written := language.Rule{Head: head}
	for _, letter := range letters {
		written.Body = append(written.Body, terminal(letter))
	}
	return written
}

// Describe writes the grammar in the synchronous notation, oldest rule and word first.
func (s *speaker) Describe() string {
	text := fmt.Appendf(nil, expressibleNote, s.expressible)
	for _, r := range s.grammar.rules {
		text = fmt.Appendln(text, r)
	}
	for _, c := range s.grammar.categories {
		for _, w := range c.words {
			text = fmt.Appendln(text, entry{c, w})
		}
	}
	return string(fmt.Appendln(text, spell(alphabetHead, s.learner.alphabet)))
}

// Restore reads what Describe wrote. It invents forms for any meanings that the text leaves out.
func (l *learner) Restore(text string, rng *random.Stream) (learners.Speaker, error) {
	state, err := l.read(text)
	if err != nil {
		return nil, err
	}
	expressible, noted := l.countExpressible(state.grammar), 0
	if _, err := fmt.Sscanf(text, expressibleNote, &noted); err == nil && noted >= 0 {
		expressible = min(expressible, noted)
	}
	return l.mature(context.Background(), state.grammar, expressible, rng)
}

type state struct {
	*grammar
	// alphabet has the letters of Alphabet or, without that, of all the rules.
	alphabet []string
	byName   map[string]*category
}

func (l *learner) read(text string) (*state, error) {
	_, rules, err := language.ParsePairedRules("state", text)
	if err != nil {
		return nil, err
	}
	s := &state{grammar: new(grammar), byName: map[string]*category{}}
	var letters []string
	for _, written := range rules {
		own := lettersOf(written.Body)
		switch letters = append(letters, own...); {
		case written.Head == sentenceHead:
		case written.Head == alphabetHead:
			s.alphabet = append(s.alphabet, own...)
		case len(written.Meaning) != 1 || !written.Meaning[0].Terminal || len(own) == 0 || len(own) < len(written.Body):
			return nil, badState(written, "a word is one value and its letters, as in C1 -> 'a0' => 'x' 'y'")
		default:
			s.addWord(written.Head, word{written.Meaning[0].Text, own})
		}
	}
	for _, written := range rules {
		if written.Head == sentenceHead {
			if err := s.addRule(written, l.features()); err != nil {
				return nil, err
			}
		}
	}
	for _, written := range rules {
		if c := s.byName[written.Head]; c != nil && c.feature < 0 {
			return nil, badState(written, "no rule for %s uses %s", sentenceHead, c.name)
		}
	}
	if len(s.alphabet) == 0 {
		s.alphabet = slices.Compact(slices.Sorted(slices.Values(letters)))
	}
	return s, nil
}

func lettersOf(symbols []language.Symbol) (letters []string) {
	for _, symbol := range symbols {
		if symbol.Terminal {
			letters = append(letters, symbol.Text)
		}
	}
	return letters
}

func (s *state) addWord(name string, w word) {
	if s.byName[name] == nil {
		s.byName[name] = &category{name: name, feature: -1}
		s.categories = append(s.categories, s.byName[name])
		var number int32 // categories made later must not take this name
		if _, err := fmt.Sscanf(name, "C%d", &number); err == nil {
			s.named = max(s.named, int(number))
		}
	}
	s.byName[name].words = append(s.byName[name].words, w)
}

func (s *state) addRule(written language.PairedRule, features int) error {
	if len(written.Meaning) != features || len(written.Body) == 0 {
		return badState(written, "a rule for %s has a value or a category for each of %d features, then =>, then a form", sentenceHead, features)
	}
	r, gaps := &rule{slots: make([]slot, features), settled: true}, map[string]string{}
	for f, symbol := range written.Meaning {
		switch c := s.byName[symbol.Text]; {
		case symbol.Terminal:
			r.slots[f].value = symbol.Text
		case c == nil:
			return badState(written, "%s has no words", symbol.Text)
		case c.feature >= 0 && c.feature != f:
			return badState(written, "%s stands for two different features", c.name)
		default:
			c.feature, r.slots[f].category, gaps[c.name] = f, c, gap(f)
		}
	}
	for _, symbol := range written.Body {
		if symbol.Terminal {
			r.body = append(r.body, symbol.Text)
		} else {
			r.body = append(r.body, gaps[symbol.Text])
			delete(gaps, symbol.Text)
		}
	}
	if len(gaps) > 0 || slices.Contains(r.body, "") {
		return badState(written, "each category must occur once on each side of =>")
	}
	s.rules = append(s.rules, r)
	return nil
}

func badState(at language.PairedRule, format string, args ...any) error {
	return &language.FileError{File: "state", Line: at.Line, Reason: fmt.Sprintf(format, args...)}
}
