package language

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the valid name that word is most likely a slip for, or "" if none is near.
func Nearest(word string, valid []string) string {
	word = strings.ToLower(word)
	best, least := "", max(2, len(word)/2)+1
	for _, name := range valid {
		lower := strings.ToLower(name)
		distance := levenshtein.ComputeDistance(word, lower)
		if min(len(word), len(lower)) >= 3 && (strings.Contains(lower, word) || strings.Contains(word, lower)) {
			distance = min(distance, 2)
		}
		if distance < least {
			best, least = name, distance
		}
	}
	return best
}
