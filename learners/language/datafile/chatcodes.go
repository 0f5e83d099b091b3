package datafile

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"patois/learners/language"
)

// A mainTier gathers the words of an utterance while its codes are resolved.
type mainTier struct {
	words []string
	// scope is where the last word or <group> starts in words. A [code] applies from there.
	scope int
	// groups has the start of each <group> that is still open.
	groups []int
}

// resolveCodes returns the words that a main tier stands for. What was retraced is left out, as are fillers,
// events, pauses and omitted words. A word is given in full, or by its replacement.
func resolveCodes(text string) ([]string, error) {
	const bullet = '\x15' // two enclose a link to the recording
	var t mainTier
	text = strings.TrimSpace(text)
	for text != "" {
		rest := text[1:]
		closed := true
		switch text[0] {
		case bullet:
			_, rest, closed = strings.Cut(rest, string(bullet))
		case '[':
			var code string
			code, rest, closed = strings.Cut(rest, "]")
			t.apply(code)
		case '<':
			t.groups = append(t.groups, len(t.words))
		case '>':
			closed = t.closeGroup()
		case ']':
			closed = false
		default:
			end := endOfWord(text)
			t.scope = len(t.words)
			t.add(text[:end])
			rest = text[end:]
		}
		if !closed {
			return nil, errors.New("a bracket or a bullet lacks its partner, at " + language.Excerpt(text))
		}
		text = strings.TrimSpace(rest)
	}
	if len(t.groups) > 0 {
		return nil, errors.New("a < lacks its >")
	}
	return t.words, nil
}

func endOfWord(text string) int {
	const overlapLinker = "+<"
	if strings.HasPrefix(text, overlapLinker) {
		return len(overlapLinker)
	}
	endsWord := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune("[]<>\x15", c) }
	end := strings.IndexFunc(text, endsWord)
	if end < 0 {
		return len(text)
	}
	return end
}

// closeGroup reports whether there was a group to close.
func (t *mainTier) closeGroup() bool {
	last := len(t.groups) - 1
	if last < 0 {
		return false
	}
	t.scope = t.groups[last]
	t.groups = t.groups[:last]
	return true
}

// removingCodes mark what was retraced, or is to be excluded.
var removingCodes = []string{"/", "//", "///", "/-", "/?", "e"}

// apply carries out a [code]. Most are remarks, which change no word.
func (t *mainTier) apply(code string) {
	replacement, replaces := strings.CutPrefix(code, ": ")
	if !replaces && !slices.Contains(removingCodes, code) {
		return
	}
	if len(t.groups) > 0 { // a code does not reach out of its group
		t.scope = max(t.scope, t.groups[len(t.groups)-1])
	}
	t.words = t.words[:t.scope]
	if replaces {
		for word := range strings.FieldsSeq(replacement) {
			t.add(word)
		}
	}
}

var (
	pause = regexp.MustCompile(`^\([\d:]*\.+\d*\)$`)
	// numberedMarks are the marks of overlap, and sounds that were repeated: ↫b-b↫boy.
	numberedMarks = regexp.MustCompile(`[⌈⌉⌊⌋]\d?|↫[^↫]*↫`)
)

// soundMarks say how a word sounded, or which of its sounds were left out.
const soundMarks = `():^ˈˌ“”‹›〔〕⁑↑↓↻≠∙∾⤆⤇Ἡ⁇§⁎°∆∇∬∮▁▔◉☺♋Ϋ→↗↘⇗⇘↖↙←≡≈≋∞` + "\x01\x02"

// add takes what stands between two spaces.
func (t *mainTier) add(piece string) {
	if piece[0] == '(' && pause.MatchString(piece) {
		return
	}
	piece = withoutSoundMarks(piece)
	if piece == "„" || piece == "‡" { // before a tag, and after a vocative
		piece = ","
	}
	word := strings.TrimRight(piece, ".?!,;")
	punctuation := piece[len(word):]
	isSaid := word != "" && !strings.ContainsAny(word[:1], "&0+#")
	if isSaid {
		word, _, _ = strings.Cut(word, "@") // a special form, as in doggy@c
		word, _, _ = strings.Cut(word, "$") // a part of speech
	}
	if isSaid && word != "" {
		t.words = append(t.words, word)
	}
	const completionLinker = "+,"
	if punctuation != "" && piece != completionLinker { // a terminator such as +//? counts as its last mark
		t.words = append(t.words, punctuation[len(punctuation)-1:])
	}
}

func withoutSoundMarks(piece string) string {
	if strings.ContainsAny(piece, "⌈⌉⌊⌋↫") {
		piece = numberedMarks.ReplaceAllString(piece, "")
	}
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune(soundMarks, c) {
			return -1
		}
		return c
	}, piece)
}
