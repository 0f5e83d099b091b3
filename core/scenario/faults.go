package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"patois/learners/language"
)

// Faults joins errors into one, in the order of their lines and with none twice. It drops nil errors,
// and takes joined ones apart.
func Faults(faults ...error) error {
	var distinct []error
	seen := map[string]bool{}
	for _, fault := range takenApart(faults) {
		if !seen[fault.Error()] {
			seen[fault.Error()] = true
			distinct = append(distinct, fault)
		}
	}
	slices.SortStableFunc(distinct, func(a, b error) int { return lineOf(a) - lineOf(b) })
	const shown = 50
	if len(distinct) > shown {
		distinct = append(distinct[:shown], fmt.Errorf("and %d more", len(distinct)-shown))
	}
	return errors.Join(distinct...)
}

func takenApart(faults []error) []error {
	var single []error
	for _, fault := range faults {
		joined, isJoined := fault.(interface{ Unwrap() []error })
		if isJoined {
			single = append(single, takenApart(joined.Unwrap())...)
		} else if fault != nil {
			single = append(single, fault)
		}
	}
	return single
}

// lineOf returns the line that a fault names, or 0.
func lineOf(fault error) int {
	inFile, ok := errors.AsType[*language.FileError](fault)
	if ok {
		return inFile.Line
	}
	return 0
}

// Suggest ends a message about an unknown name with the nearest valid one or, if none is near, all.
func Suggest(name string, valid []string) string {
	const mostListed = 30
	near := language.Nearest(name, valid)
	if near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	if len(valid) == 0 || len(valid) > mostListed {
		return ""
	}
	return "; use one of " + strings.Join(valid, ", ")
}
