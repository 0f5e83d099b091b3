package language

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// noBreakSpace stands for a space inside a token.
const noBreakSpace = "\u00a0"

// A scanner holds the unread part of a grammar's statement, which never begins with white space.
type scanner struct{ rest string }

// at reports whether prefix comes next.
func (s *scanner) at(prefix string) bool { return strings.HasPrefix(s.rest, prefix) }

// advance returns the next n bytes, and moves past them and any white space that follows.
func (s *scanner) advance(n int) string {
	read := s.rest[:n]
	s.rest = strings.TrimLeftFunc(s.rest[n:], unicode.IsSpace)
	return read
}

// name reads a nonterminal, or returns "" if none comes next.
func (s *scanner) name() string {
	for i, r := range s.rest {
		allowed := beginsName(r) || i > 0 && continuesName(r)
		if !allowed {
			return s.advance(i)
		}
	}
	return s.advance(len(s.rest))
}

func beginsName(r rune) bool {
	return r == '_' || r == '/' || unicode.IsLetter(r) || unicode.IsNumber(r)
}

func continuesName(r rune) bool { return strings.ContainsRune("^<>-", r) || unicode.IsMark(r) }

// labelledName reads a nonterminal that may have a label, as in NP or NP:1.
func (s *scanner) labelledName() (string, error) {
	name := s.name()
	if name == "" {
		return "", s.unexpected("a nonterminal or a token in straight quotes")
	}
	if !s.at(":") {
		return name, nil
	}
	s.advance(len(":"))
	label := s.name()
	if label == "" {
		return "", s.unexpected("a label after " + name + ":")
	}
	return name + ":" + label, nil
}

// terminal reads a token in quotes of any kind. Its spaces and tabs become no-break spaces.
func (s *scanner) terminal() (string, error) {
	read := s.quoted
	if s.at("$") {
		read = s.escaped
	}
	token, err := read()
	if err != nil {
		return "", err
	}
	token = strings.ReplaceAll(token, " ", noBreakSpace)
	token = strings.ReplaceAll(token, "\t", noBreakSpace)
	if !Phrase(token).Valid() {
		return "", fmt.Errorf("the token %s holds a line break or is not text", Excerpt(token))
	}
	return token, nil
}

// quoted reads '…' or "…", in which a backslash is an ordinary character.
func (s *scanner) quoted() (string, error) {
	quote := s.rest[:1]
	text, _, closed := strings.Cut(s.rest[1:], quote)
	if !closed {
		return "", fmt.Errorf("%s has no closing quote", Excerpt(s.rest))
	}
	s.advance(len(text) + 2)
	return text, nil
}

// escaped reads $"…", which has Go's backslash escapes.
func (s *scanner) escaped() (string, error) {
	quoted, err := strconv.QuotedPrefix(s.rest[1:])
	if err != nil {
		return "", fmt.Errorf("%s has a bad escape or no closing quote", Excerpt(s.rest))
	}
	s.advance(1 + len(quoted))
	return strconv.Unquote(quoted)
}

// probability reads a number from 0 to 1 in square brackets.
func (s *scanner) probability() (float64, error) {
	number, _, closed := strings.Cut(s.rest[1:], "]")
	p, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	inRange := p >= 0 && p <= 1 // false for NaN
	if !closed || err != nil || !inRange {
		return 0, s.unexpected("a probability from 0 to 1, such as [0.25]")
	}
	s.advance(len(number) + 2)
	return p, nil
}

// unexpected returns the error for finding something other than what was wanted.
func (s *scanner) unexpected(wanted string) error {
	switch {
	case s.rest == "":
		return fmt.Errorf("expected %s, but the line ends", wanted)
	case s.at("#"):
		return errors.New("a comment needs a line of its own")
	}
	return fmt.Errorf("expected %s, but found %s", wanted, Excerpt(s.rest))
}
