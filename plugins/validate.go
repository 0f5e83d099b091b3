package plugins

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"patois/learners"
	"patois/learners/language"
)

// rounding is how far single precision may carry a number past its bounds.
const rounding = 1e-3

// badRequest reports any of errs as the host's fault.
func badRequest(errs ...error) error {
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("bad request: %w", err)
	}
	return nil
}

// badReply reports err, if there is one, as the plugin's fault.
func badReply(err error) error {
	if err != nil {
		return fmt.Errorf("it answered nonsense: %w", err)
	}
	return nil
}

func checkCount(got, want int, what string) error {
	if got != want {
		return fmt.Errorf("%d %s where %d were due", got, what, want)
	}
	return nil
}

// countIf returns n for something that is wanted, and otherwise 0.
func countIf(wanted bool, n int) int {
	if wanted {
		return n
	}
	return 0
}

// checkBelow refuses a number that is not one of the n declared.
func checkBelow(numbers []uint32, n int, what string) error {
	for _, number := range numbers {
		if int(number) >= n {
			return fmt.Errorf("undeclared %s number %d, of %d declared", what, number, n)
		}
	}
	return nil
}

// checkBits refuses a byte that is neither 0 nor 1.
func checkBits(bits []uint8, what string) error {
	zeros := bytes.Count(bits, []byte{0})
	ones := bytes.Count(bits, []byte{1})
	if zeros+ones != len(bits) {
		return fmt.Errorf("%s that is neither 0 nor 1", what)
	}
	return nil
}

// checkSlots wants that many chosen slots, in a pool of that size.
func checkSlots(chosen []learners.Slot, want, size int) error {
	return errors.Join(checkCount(len(chosen), want, "slots"), checkBelow(chosen, size, "slot"))
}

func checkRange(values []float64, least, most float64, what string) error {
	for _, value := range values {
		if math.IsNaN(value) || value < least || value > most {
			return fmt.Errorf("%v for %s", value, what)
		}
	}
	return nil
}

func checkPhrases(texts []string) error {
	for _, text := range texts {
		phrase := language.Phrase(text)
		if phrase.Valid() {
			continue
		}
		if phrase.Len() > language.MaxLength {
			return fmt.Errorf("a sentence of %d tokens, past the limit of %d", phrase.Len(), language.MaxLength)
		}
		return fmt.Errorf("%.80q has a token that is empty or holds a space, a tab or a line break", text)
	}
	return nil
}
