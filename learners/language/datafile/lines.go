package datafile

import (
	"iter"
	"strings"

	"patois/learners/language"
)

// A line is a line of a file, without its end.
type line struct {
	number int
	text   string
}

func (l line) blank() bool { return strings.TrimSpace(l.text) == "" }

func (l line) hasInnerTab() bool { return strings.Contains(strings.TrimSpace(l.text), "\t") }

// allLines yields every line of text, numbered from 1.
func allLines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		number := 0
		for whole := range strings.Lines(text) {
			number++
			if !yield(line{number, strings.TrimSuffix(whole, "\n")}) {
				return
			}
		}
	}
}

// dataLines returns the lines that are not comments. It keeps blank ones only for the option Empty.
func (r *reader) dataLines() ([]line, error) {
	lines := make([]line, 0, strings.Count(r.text, "\n")+1)
	atTop := true
	for l := range allLines(r.text) {
		isComment, err := r.isComment(l, atTop)
		switch {
		case err != nil:
			return nil, err
		case isComment:
			r.Skipped["comments"]++
		case !l.blank():
			atTop = false
			lines = append(lines, l)
		case r.options.Empty != "":
			lines = append(lines, l)
		default:
			r.Skipped["blank"]++
		}
	}
	return lines, r.refuseCodeFence(lines)
}

// isComment refuses a line that may as well be data as a comment: # also marks the edge of a word.
func (r *reader) isComment(l line, atTop bool) (bool, error) {
	rest, hasMark := strings.CutPrefix(strings.TrimSpace(l.text), "#")
	switch {
	case !hasMark:
		return false, nil
	case r.options.Comments != nil:
		return *r.options.Comments, nil
	case atTop && !strings.Contains(rest, "#"):
		return true, nil
	}
	return false, r.Blame(l.number,
		"%s may be a comment or data; set comments: true to skip the lines that start with #, "+
			"or comments: false to read them", language.Excerpt(l.text))
}

// firstLines returns the first few lines that are not blank: enough to tell a file's layout.
func firstLines(lines []line) []line {
	const enough = 100
	var first []line
	for _, l := range lines {
		if len(first) == enough {
			break
		}
		if !l.blank() {
			first = append(first, l)
		}
	}
	return first
}
