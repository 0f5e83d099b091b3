package datafile

import (
	"slices"
	"strings"
	"unicode"

	"patois/learners/language"
)

// A tier is a header, an utterance or a dependent tier of a transcript, with its continuation lines.
type tier struct {
	line int
	// name is as in @Participants, *MOT or %mor.
	name  string
	lines []string
}

func (t tier) text() string { return strings.Join(t.lines, " ") }

// readCHAT reads the main tiers of the chosen speakers.
func (r *reader) readCHAT() error {
	r.Header = []string{Form, "speaker"}
	r.Width = len(r.Header)
	tiers, err := r.tiers()
	if err != nil {
		return err
	}
	children := targetChildren(tiers)
	speaks := map[string]bool{}
	for _, t := range tiers {
		speaker, isMain := strings.CutPrefix(t.name, "*")
		if !isMain {
			r.Skipped["headers and dependent tiers"] += len(t.lines)
			continue
		}
		if !speaks[speaker] {
			speaks[speaker] = true
			r.Speakers = append(r.Speakers, speaker)
		}
		switch {
		case r.options.Speakers == nil && children[speaker]:
			r.Skipped["the target child"] += len(t.lines)
		case r.options.Speakers != nil && !slices.Contains(r.options.Speakers, speaker):
			r.Skipped["other speakers"] += len(t.lines)
		default:
			if err := r.addUtterance(t, speaker); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) tiers() ([]tier, error) {
	var tiers []tier
	for l := range allLines(r.text) {
		text := strings.TrimSpace(l.text)
		if text == "" {
			continue
		}
		name, rest, hasColon := strings.Cut(text, ":")
		continues := unicode.IsSpace(rune(l.text[0])) && len(tiers) > 0
		hasCode := hasColon && !strings.ContainsFunc(name, unicode.IsSpace)
		isMainTier := hasCode && text[0] == '*'
		switch {
		case continues && !isMainTier:
			last := &tiers[len(tiers)-1]
			last.lines = append(last.lines, text)
		case isMainTier, text[0] == '@', hasCode && text[0] == '%':
			tiers = append(tiers, tier{l.number, name, []string{rest}})
		default:
			return nil, r.Blame(l.number,
				"%s is not CHAT, where a line starts with @, with a code such as *MOT: or %%mor:, or with a tab",
				language.Excerpt(text))
		}
	}
	return tiers, nil
}

// targetChildren returns the speakers whose role is Target_Child or, if nobody's is, CHI.
func targetChildren(tiers []tier) map[string]bool {
	children := map[string]bool{}
	for _, t := range tiers {
		if t.name != "@Participants" {
			continue
		}
		for participant := range strings.SplitSeq(t.text(), ",") {
			fields := strings.Fields(participant) // a code, perhaps a name, and a role
			if len(fields) > 1 && strings.EqualFold(fields[len(fields)-1], "Target_Child") {
				children[fields[0]] = true
			}
		}
	}
	if len(children) == 0 {
		children["CHI"] = true
	}
	return children
}

func (r *reader) addUtterance(t tier, speaker string) error {
	words, err := resolveCodes(t.text())
	switch {
	case err != nil:
		return r.Blame(t.line, "%v", err)
	case slices.ContainsFunc(words, isUntranscribed):
		r.Skipped["with xxx, yyy or www"] += len(t.lines)
	case !slices.ContainsFunc(words, hasLetter):
		r.Skipped["no words"] += len(t.lines)
	default:
		r.Rows = append(r.Rows, Row{t.line, []string{strings.Join(words, " "), speaker}})
	}
	return nil
}

func isUntranscribed(word string) bool { return word == "xxx" || word == "yyy" || word == "www" }

func hasLetter(word string) bool { return strings.ContainsFunc(word, isLetterOrDigit) }

func isLetterOrDigit(c rune) bool { return unicode.In(c, unicode.Letter, unicode.Mark, unicode.Number) }
