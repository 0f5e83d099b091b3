package plugins

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"patois/internal/pythontest"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

var talkers = []learners.Slot{0, 1, 2, 3}

// openTalkers returns a pool whose speakers are all copies of one that heard nothing.
func openTalkers(t *testing.T, plugin learners.Plugin, params string) learners.Pool {
	pool := open(t, plugin, params)
	err := pool.Learn(t.Context(), lesson())
	if err == nil {
		err = pool.Copy(t.Context(), []learners.Slot{0, 0, 0}, talkers[1:])
	}
	if err != nil {
		t.Fatal(err)
	}
	return pool
}

// someExchanges has seeds that wrap around, and speakers who talk to themselves.
func someExchanges(meant, interpreted bool) learners.Exchanges {
	rng := random.New(1)
	exchanges := learners.Exchanges{Interpreted: interpreted, Transcribed: true}
	for i := range uint64(120) {
		exchanges.Speakers = append(exchanges.Speakers, talkers[rng.IntN(len(talkers))])
		exchanges.Hearers = append(exchanges.Hearers, talkers[rng.IntN(len(talkers))])
		exchanges.Seeds = append(exchanges.Seeds, []uint64{rng.Uint64(), math.MaxUint64, i}[i%3])
		if meant {
			exchanges.Meanings = append(exchanges.Meanings, []language.Phrase{"X", "Y"}[rng.IntN(2)])
		}
	}
	return exchanges
}

// talkOf plays exchanges, and writes down the outcome of each and then the speakers.
func talkOf(t *testing.T, pool learners.Pool, exchanges learners.Exchanges, whole bool) []string {
	outcomes, err := teaching.Batcher{Pool: pool}.Play(t.Context(), teaching.Talk{
		Exchanges: exchanges,
		Together:  func(_, _ learners.Slot) bool { return whole },
	})
	if err != nil {
		t.Fatal(err)
	}
	facts, err := pool.Inspect(t.Context(), talkers, learners.Fact{Ability: learners.Describe})
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for i, u := range outcomes.Said {
		lines = append(lines, fmt.Sprintf("%q for %q: %d", u.Form, u.Meaning, outcomes.Successes[i]))
	}
	return append(lines, facts[0].AllTexts()...)
}

func TestPythonPlaysWholeExchangesAsTheirStepsWouldGo(t *testing.T) {
	pythontest.Need(t)
	t.Parallel()
	plugin := launch(t, learners.Spec{Plugin: "./talker.py", Dir: "testdata"})
	for name, exchanges := range map[string]learners.Exchanges{
		"free":        someExchanges(false, false),
		"meant":       someExchanges(true, false),
		"interpreted": someExchanges(true, true),
	} {
		whole := talkOf(t, openTalkers(t, plugin, ""), exchanges, true)
		stepwise := talkOf(t, openTalkers(t, plugin, ""), exchanges, false)
		if !slices.Equal(whole, stepwise) {
			t.Errorf("%s: whole exchanges gave\n%q\nand their steps\n%q", name, whole, stepwise)
		}
		for _, event := range []string{`"" for`, "Batched(", "'speaker', True", "'hearer', False"} {
			if !strings.Contains(strings.Join(whole, "\n"), event) {
				t.Errorf("%s: the talk never had %s", name, event)
			}
		}
	}
}

func TestAPythonUpdateMustReturnASpeaker(t *testing.T) {
	pythontest.Need(t)
	t.Parallel()
	plugin := launch(t, learners.Spec{Plugin: "./talker.py", Dir: "testdata"})
	pool := openTalkers(t, plugin, `{"forgets_to_return": true}`)
	_, err := pool.Talk(t.Context(), someExchanges(false, false))
	wantError(t, err, "update must return a patois.Speaker, not NoneType")
}

func TestAPythonSpeakerMayHaveAnUpdateOfItsOwn(t *testing.T) {
	pythontest.Need(t)
	t.Parallel()
	const counts = `
from collections import Counter
import patois

class Counts(patois.Speaker, Counter):
    def speak(self, rng, meaning):
        return patois.Utterance([str(rng.getrandbits(64))] * self.total())

class Learner(patois.Learner):
    def learn(self, heard, rng):
        counts = Counts()
        counts.update(heard)
        return counts
`
	pool := open(t, launch(t, pythontest.Write(t, t.TempDir(), "learner.py", counts)), "")
	if err := pool.Learn(t.Context(), lesson(&language.Utterance{Form: "a"})); err != nil {
		t.Fatal(err)
	}
	// It does not declare update, so its first word is that of SHAKE128, for the seed 1.
	said, err := pool.Speak(t.Context(), twoUtterances)
	if err != nil || said[0].Form != "15825665692942635690" {
		t.Errorf("got %v, %v", said, err)
	}
}
