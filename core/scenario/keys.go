package scenario

import (
	"fmt"
	"strings"
)

// A dotted key, such as population.size, is the path to a value. Its steps are the keys on the way.
func stepsOf(key string) []string { return strings.Split(key, ".") }

// Within reports whether a dotted key is another, or lies below it.
func Within(key, other string) bool {
	rest, isPrefix := strings.CutPrefix(key, other)
	return isPrefix && (rest == "" || rest[0] == '.')
}

// overlap reports whether either of two dotted keys is within the other.
func overlap(a, b string) bool { return Within(a, b) || Within(b, a) }

// checkName refuses a name that could not be one step of a dotted key, or of a column's name.
func checkName(name string) error {
	if name == "" || strings.Contains(name, ".") {
		return fmt.Errorf("the name %q must not be empty or hold a dot", name)
	}
	return nil
}
