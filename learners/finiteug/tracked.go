package finiteug

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// lastChange names the measure of how many sentences a child had heard when it last changed its guess.
const lastChange = "last_change"

// A record says that a speaker last changed its guess at sentence lastChange, of those that it heard.
type record struct {
	// lastChange is NaN for one that never learned.
	lastChange float64
	heard      int
}

// A trackedSpeaker has the measure lastChange.
type trackedSpeaker struct {
	grammarSpeaker
	record
	online online
}

// learnTracked returns a speaker that knows when it last changed its guess.
func (l *learner) learnTracked(heard []*language.Utterance, rng *random.Stream) learners.Speaker {
	last := 0
	speaker := l.online.follow(heard, rng, func(sentences int, _ grammar) { last = sentences })
	return &trackedSpeaker{speaker, record{float64(last), len(heard)}, l.online}
}

// Update counts the sentences of talk after those of childhood.
func (s *trackedSpeaker) Update(
	u *language.Utterance, role learners.Role, _ bool, rng *random.Stream,
) (learners.Speaker, error) {
	if role == learners.AsSpeaker {
		return s, nil
	}
	next, changed := s.online.update(s.grammarSpeaker, u, rng)
	r := record{s.lastChange, s.heard + 1}
	switch {
	case changed:
		r.lastChange = float64(r.heard)
	case math.IsNaN(r.lastChange):
		r.lastChange = 0
	}
	return &trackedSpeaker{next, r, s.online}, nil
}

func (s *trackedSpeaker) Measure(string) float64 { return s.lastChange }

// Entropy is asked only of a family that knows it.
func (s *trackedSpeaker) Entropy() float64 {
	return s.grammarSpeaker.(learners.EntropyKnower).Entropy()
}

const lastChangePrefix = "\n" + lastChange + ": "

// Describe adds a line to the speaker's own description, as in "L3\nlast_change: 12 of 100".
func (s *trackedSpeaker) Describe() string {
	if math.IsNaN(s.lastChange) {
		return s.grammarSpeaker.Describe()
	}
	return fmt.Sprintf("%s%s%.0f of %d", s.grammarSpeaker.Describe(), lastChangePrefix, s.lastChange, s.heard)
}

// cutLastChange undoes [trackedSpeaker.Describe]. A description without the line has never learned.
func cutLastChange(description string) (rest string, r record, err error) {
	rest, numbers, found := strings.Cut(description, lastChangePrefix)
	if !found {
		return rest, record{lastChange: math.NaN()}, nil
	}
	first, second, _ := strings.Cut(numbers, " of ")
	last, lastErr := strconv.ParseUint(first, 10, 53)
	heard, heardErr := strconv.ParseUint(second, 10, 53)
	if lastErr != nil || heardErr != nil || last > heard {
		return "", r, fmt.Errorf("%s must count sentences, as in 12 of 100, not %q", lastChange, numbers)
	}
	return rest, record{float64(last), int(heard)}, nil
}
