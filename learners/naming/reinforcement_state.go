package naming

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// Name lists the signals that it favours for each meaning, by number, as in "1 0+2 0".
func (s *signaller) Name() string {
	var byMeaning []string
	for _, signals := range s.sending {
		var favoured []string
		for _, signal := range signals.favoured() {
			favoured = append(favoured, strconv.Itoa(signal))
		}
		byMeaning = append(byMeaning, strings.Join(favoured, "+"))
	}
	return strings.Join(byMeaning, " ")
}

// Describe writes the seed, and a line for each pair that has been reinforced.
func (s *signaller) Describe() string {
	r := s.learner
	text := fmt.Appendf(nil, "seed %d\n# signal, meaning, weight to send and weight to receive\n", s.seed)
	for meaning, signals := range s.sending {
		for signal, toSend := range signals {
			toReceive := s.receiving[signal][meaning]
			if toSend != r.initialWeight || toReceive != r.initialWeight {
				text = fmt.Appendf(text, "%q %q %v %v\n", r.signals[signal], r.meanings[meaning], toSend, toReceive)
			}
		}
	}
	return string(text)
}

// Restore reads what Describe wrote. It draws a seed that is left out.
func (r *reinforcement) Restore(text string, rng *random.Stream) (learners.Speaker, error) {
	s := r.newSignaller(rng)
	for number, line := range language.Lines(text) {
		if !s.readLine(line) {
			reason := fmt.Sprintf("expected a signal, a meaning and two positive weights, as in %q %q 5 1",
				r.signals[0], r.meanings[0])
			return nil, &language.FileError{File: "state", Line: number, Reason: reason}
		}
	}
	return s, nil
}

// readLine sets the seed or the weights on a line, and reports whether the line is well formed.
func (s *signaller) readLine(line string) bool {
	var extra string
	fields, _ := fmt.Sscanf(line, "seed %d %s", &s.seed, &extra)
	if fields == 1 {
		return true
	}
	var u language.Utterance
	var toSend, toReceive float64
	fields, _ = fmt.Sscanf(line, "%q %q %g %g %s", &u.Form, &u.Meaning, &toSend, &toReceive, &extra)
	meaning, signal, ok := s.learner.pairOf(&u)
	if fields != 4 || !ok || !isWeight(toSend) || !isWeight(toReceive) {
		return false
	}
	s.sending[meaning][signal] = toSend
	s.receiving[signal][meaning] = toReceive
	return true
}

// isWeight reports whether a number is positive, and small enough to be summed.
func isWeight(number float64) bool { return number > 0 && number <= math.MaxFloat32 }
