package ngram_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/random"
)

func update(speaker learners.Speaker, form string, role learners.Role) learners.Speaker {
	return testkit.Must(speaker.(learners.Updater).Update(utterances(form)[0], role, false, random.New(1)))
}

func behaviour(speaker learners.Speaker, forms []string) string {
	return fmt.Sprint(describe(speaker), speak(speaker, 20), judge(speaker, forms...))
}

// talk has new words throughout, which sort before, among and after those that are known.
var talk = append(randomForms(random.New(1), 15, "mp"), randomForms(random.New(2), 25, "mpnaz")...)

func TestAnUpdateIsOneMoreSentenceLearned(t *testing.T) {
	for _, params := range []string{
		`{"order":1,"accept_ratio":0.1}`, `{"order":2,"accept_ratio":0.1}`, `{"order":4,"accept_ratio":0.1}`,
		`{"order":3,"accept_ratio":0.1,"lambda":0.5}`,
	} {
		selves := []learners.Speaker{learn(t, params)}
		for n, form := range talk {
			if update(selves[n], form, learners.AsSpeaker) != selves[n] {
				t.Fatal("speaking changed the speaker")
			}
			selves = append(selves, update(selves[n], form, learners.AsHearer))
		}
		for n, self := range selves { // only now, to show that no earlier self has changed
			got, want := behaviour(self, talk), behaviour(learn(t, params, talk[:n]...), talk)
			if got != want {
				t.Fatalf("%s after %d updates:\n%s\nwant\n%s", params, n, got, want)
			}
		}
	}
}

func TestARestoredSpeakerUpdatesAsTheOriginal(t *testing.T) {
	forms := zipfForms(100, 30)
	speaker := learn(t, `{}`, forms[:10]...)
	for _, form := range forms[10:] {
		restored := testkit.Must(restore(`{}`, describe(speaker)))
		speaker = update(speaker, form, learners.AsHearer)
		if behaviour(update(restored, form, learners.AsHearer), forms) != behaviour(speaker, forms) {
			t.Fatalf("they differ after %q", form)
		}
	}
	if strings.Contains(describe(speaker), "accept_ratio 0.05\n") {
		t.Error("the accept ratio never moved, so this tested nothing of it")
	}
}

func TestOneThatLearnsFromTalkAloneAcceptsMostOfWhatItHeard(t *testing.T) {
	forms := zipfForms(1500, 100)
	speaker := learn(t, `{}`)
	for _, form := range forms {
		speaker = update(speaker, form, learners.AsHearer)
	}
	fixed := shareAccepted(learn(t, `{"accept_ratio":0.05}`, forms...), forms...)
	adjusted := shareAccepted(speaker, forms...)
	if fixed > 0.5 || math.Abs(adjusted-0.95) > 0.04 {
		t.Errorf("it accepts %.3f of what it heard, and %.3f at the highest ratio", adjusted, fixed)
	}
}

// BenchmarkUpdate adds a sentence to a bigram model of 8,000 sentences over 2,000 words.
func BenchmarkUpdate(b *testing.B) {
	forms := zipfForms(8000, 2000)
	speaker := learn(b, `{}`, forms...)
	for b.Loop() {
		update(speaker, forms[0], learners.AsHearer)
	}
	b.ReportMetric(float64(strings.Count(describe(speaker), "\n")), "ngrams")
}
