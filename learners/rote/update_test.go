package rote_test

import (
	"fmt"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

func update(s speaker, u *language.Utterance, role learners.Role) speaker {
	return testkit.Must(s.(learners.Updater).Update(u, role, false, random.New(1))).(speaker)
}

// answers is behaviour, with what the speaker makes of each item.
func answers(s speaker, items []*language.Utterance) string {
	verdicts := make([]learners.Verdict, len(items))
	testkit.Must(0, s.Judge(items, verdicts))
	text := fmt.Sprint(behaviour(s), verdicts)
	for _, u := range items {
		text += fmt.Sprint(testkit.Must(s.Interpret(u.Form)), speak(s, 1, u.Meaning))
	}
	return text
}

func TestAnUpdateIsOneMoreUtteranceLearned(t *testing.T) {
	rng := random.New(1)
	meanings := []language.Phrase{"", "m", "n", "o", "p", "q"}
	var heard []*language.Utterance
	for range 120 {
		heard = append(heard, pairs(meanings[rng.IntN(6)], language.Phrase(fmt.Sprint("w", rng.IntN(30))))...)
	}
	selves := []speaker{learn(t, nil)}
	for n, u := range heard {
		if update(selves[n], u, learners.AsSpeaker) != selves[n] {
			t.Fatal("speaking changed the speaker")
		}
		selves = append(selves, update(selves[n], u, learners.AsHearer))
	}
	for n, self := range selves { // only now, to show that no earlier self has changed
		want := answers(learn(t, heard[:n]), heard)
		testkit.Prints(t, fmt.Sprint("after ", n), answers(self, heard), want)
		if n > 0 {
			restored := testkit.Must(restore(selves[n-1].Describe())).(speaker)
			updated := update(restored, heard[n-1], learners.AsHearer)
			testkit.Prints(t, fmt.Sprint("restored before ", n), answers(updated, heard), want)
		}
	}
}

// BenchmarkUpdate has a speaker hear 100,000 new forms in sorted order, which is the worst for a search tree.
func BenchmarkUpdate(b *testing.B) {
	for b.Loop() {
		s := testkit.Must(restore("")).(speaker)
		for i := range 100_000 {
			s = update(s, &language.Utterance{Form: language.Phrase(fmt.Sprintf("%06d", i))}, learners.AsHearer)
		}
	}
}
