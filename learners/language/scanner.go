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
