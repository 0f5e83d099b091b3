package language

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// MaxFileSize is the most bytes that an input file may have.
const MaxFileSize = 256 << 20

// A FileError is a fault in an input file. Line counts from 1, and 0 blames the whole file.
type FileError struct {
	File   string
	Line   int
	Reason string
}

func (e *FileError) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Reason
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Reason)
}

func faultf(file string, line int, format string, args ...any) error {
	return &FileError{file, line, fmt.Sprintf(format, args...)}
}

// Text returns the text of a file that is UTF-8, or UTF-16 with a byte order mark. Accents are
// composed (NFC) and every line end is \n.
func Text(name string, data []byte) (string, error) {
	if len(data) > MaxFileSize {
		return "", faultf(name, 0, "the file is larger than the limit of %d MiB", MaxFileSize>>20)
	}
	decoded, _, err := transform.Bytes(encodings.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", faultf(name, 0, "%v", err)
	}
	text := strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")
	number := 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", faultf(name, number, "this is not UTF-8 text; save the file as UTF-8")
		}
	}
	// Files that were joined end to end keep their byte order marks.
	return norm.NFC.String(strings.ReplaceAll(text, "\n\ufeff", "\n")), nil
}

// Lines yields each line of text with its number, less its trailing white space. It skips blank
// lines and comments, which are lines whose first visible character is #.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if visible := strings.TrimSpace(line); visible == "" || visible[0] == '#' {
				continue
			}
			if !yield(number, strings.TrimRightFunc(line, unicode.IsSpace)) {
				return
			}
		}
	}
}

// Tokenise splits text into words at white space of any kind. With letters, it splits those words
// into letters, each with its combining marks.
func Tokenise(text string, letters bool) Phrase {
	var phrase strings.Builder
	phrase.Grow(len(text))
	for word := range strings.FieldsSeq(text) {
		for rest, state := word, -1; rest != ""; {
			var token string
			if letters {
				token, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
			} else {
				token, rest = rest, ""
			}
			if phrase.Len() > 0 {
				phrase.WriteByte(' ')
			}
			phrase.WriteString(token)
		}
	}
	return Phrase(phrase.String())
}

// A Row is a line of a table.
type Row struct {
	Line   int
	Fields []string
}

// ReadRows reads a tab-separated table of at least one row, each with that many fields. Fields
// lose the white space and any spreadsheet's quotes around them, and none may be empty.
func ReadRows(name string, data []byte, columns int) ([]Row, error) {
	text, err := Text(name, data)
	if err != nil {
		return nil, err
	}
	var rows []Row
	for number, line := range Lines(text) {
		if found := strings.Count(line, "\t") + 1; found != columns {
			return nil, faultf(name, number, "expected %d tab-separated columns, found %d in %s", columns, found, excerpt(line))
		}
		fields := strings.Split(line, "\t")
		for i := range fields {
			if fields[i] = cell(fields[i]); fields[i] == "" {
				return nil, faultf(name, number, "column %d is empty", i+1)
			}
		}
		rows = append(rows, Row{number, fields})
	}
	if len(rows) == 0 {
		return nil, faultf(name, 0, "the file has no rows")
	}
	return rows, nil
}

// cell returns the text of a field. A spreadsheet puts quotes around a cell that holds a comma or
// a quote, and doubles those inside. Quotes with a space on the inside are tokens, and stay.
func cell(field string) string {
	field = strings.TrimSpace(field)
	inner, opens := strings.CutPrefix(field, `"`)
	inner, closes := strings.CutSuffix(inner, `"`)
	if !opens || !closes || inner == "" || inner != strings.TrimSpace(inner) || strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
		return field
	}
	return strings.ReplaceAll(inner, `""`, `"`)
}

// excerpt quotes the start of text for a message.
func excerpt(text string) string {
	const most = 40
	if utf8.RuneCountInString(text) > most {
		return fmt.Sprintf("%.*q…", most, text)
	}
	return fmt.Sprintf("%q", text)
}
