package language

import (
	"fmt"
	"unicode/utf8"
)

// A FileError is a fault in an input file. Line counts from 1, and is 0 for a fault of the whole file.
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

// faultf returns a [FileError] with a formatted reason.
func faultf(file string, line int, format string, args ...any) error {
	return &FileError{file, line, fmt.Sprintf(format, args...)}
}

// Excerpt quotes the start of text for a message.
func Excerpt(text string) string {
	const most = 40
	if utf8.RuneCountInString(text) > most {
		return fmt.Sprintf("%.*q…", most, text)
	}
	return fmt.Sprintf("%q", text)
}
