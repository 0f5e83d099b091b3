package naming

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

type speaker interface {
	learners.Speaker
	learners.Updater
	learners.Interpreter
	learners.Producer
	learners.Describer
	learners.Namer
	learners.Measurer
}

func openWith(params string, meanings ...language.Phrase) (learners.Learner, error) {
	setup := learners.Setup{Params: []byte(params), Meanings: meanings}
	for _, meaning := range meanings {
		setup.MeaningTokens = append(setup.MeaningTokens, string(meaning))
	}
	return Plugin.Open(setup)
}

func learn(t *testing.T, learner learners.Learner, heard ...*language.Utterance) speaker {
	return testkit.Must(learner.Learn(t.Context(), heard, random.New(1))).(speaker)
}

func restore(learner learners.Learner, text string) (learners.Speaker, error) {
	return learner.(learners.Restorer).Restore(text, random.New(2))
}

func say(s speaker, meaning language.Phrase, rng *random.Stream) *language.Utterance {
	var meanings []language.Phrase
	if meaning != "" {
		meanings = append(meanings, meaning)
	}
	said := make([]*language.Utterance, 1)
	testkit.Must(0, s.Speak(rng, meanings, said))
	return said[0]
}

func accepts(s speaker, u *language.Utterance) bool {
	verdicts := make([]learners.Verdict, 1)
	testkit.Must(0, s.Judge([]*language.Utterance{u}, verdicts))
	return verdicts[0].Accept
}

func update(s speaker, u *language.Utterance, role learners.Role, success bool, rng *random.Stream) speaker {
	return testkit.Must(s.Update(u, role, success, rng)).(speaker)
}

func utterance(form language.Phrase) *language.Utterance { return &language.Utterance{Form: form} }

// obvious is an inventory written plainly.
type obvious []language.Utterance

func (o obvious) after(u language.Utterance, success bool) obvious {
	next := slices.Clone(o)
	if success {
		next = slices.DeleteFunc(next, func(w language.Utterance) bool { return w.Meaning == u.Meaning })
	}
	if !slices.Contains(next, u) {
		next = append(next, u)
	}
	return next
}

func wordsOf(s speaker) obvious {
	var words obvious
	for _, w := range s.(*namer).words {
		words = append(words, language.Utterance{Form: w.Form, Meaning: w.Meaning})
	}
	return words
}

// There are more forms than hashes, and old speakers are updated again, so inventories branch.
func TestUpdatesMatchTheObviousInventory(t *testing.T) {
	for _, meanings := range [][]language.Phrase{{""}, {"m", "n", "o"}} {
		rng := random.New(3)
		learner := testkit.Must(openWith(`{}`))
		speakers, wants := []speaker{learn(t, learner)}, []obvious{nil}
		for range 2000 {
			from := max(0, len(speakers)-1-rng.IntN(3))
			s, want := speakers[from], wants[from]
			u := &language.Utterance{
				Form: language.Phrase(fmt.Sprint("a ", rng.IntN(300))), Meaning: meanings[rng.IntN(len(meanings))],
			}
			testkit.Prints(t, "accepted", accepts(s, u), fmt.Sprint(slices.Contains(want, *u)))
			var readings []language.Phrase
			for _, w := range want {
				if w.Form == u.Form && w.Meaning != "" {
					readings = append(readings, w.Meaning)
				}
			}
			testkit.Prints(t, "readings", testkit.Must(s.Interpret(u.Form)), fmt.Sprint(readings))
			success := rng.IntN(100) == 0
			speakers = append(speakers, update(s, u, learners.AsHearer, success, rng))
			wants = append(wants, want.after(*u, success))
		}
		for i, s := range speakers {
			if !slices.Equal(wordsOf(s), wants[i]) {
				t.Fatalf("speaker %d holds %v, want %v", i, wordsOf(s), wants[i])
			}
		}
		last := speakers[len(speakers)-1]
		restored := testkit.Must(restore(learner, last.Describe())).(speaker)
		testkit.Prints(t, "restored", fmt.Sprint(wordsOf(restored), restored.Name()),
			fmt.Sprint(wordsOf(last), last.Name()))
	}
}

func TestOneSpeakerCanBeUpdatedConcurrently(t *testing.T) {
	s := learn(t, testkit.Must(openWith(`{}`)), utterance("a"))
	var group sync.WaitGroup
	for _, form := range []language.Phrase{"b", "c", "d", "e"} {
		group.Go(func() {
			next := update(s, utterance(form), learners.AsHearer, false, nil)
			testkit.Prints(t, "words", wordsOf(next), fmt.Sprint(obvious{*utterance("a"), *utterance(form)}))
		})
	}
	group.Wait()
}

func TestAChildLearnsAsAHearer(t *testing.T) {
	rng := random.New(4)
	var heard []*language.Utterance
	var want obvious
	for range 200 {
		u := language.Utterance{
			Form: language.Phrase(fmt.Sprint(rng.IntN(9))), Meaning: language.Phrase(fmt.Sprint(rng.IntN(3))),
		}
		heard = append(heard, &u)
		want = want.after(u, slices.Contains(want, u))
		testkit.Prints(t, "words", wordsOf(learn(t, testkit.Must(openWith(`{}`)), heard...)), fmt.Sprint(want))
	}
}

func TestTheWordOfBirth(t *testing.T) {
	free := testkit.Must(openWith(`{"word": "old"}`))
	testkit.Prints(t, "name", learn(t, free).Name(), "old")
	testkit.Prints(t, "with both", learn(t, free, utterance("new")).Measure("converted"), "0")
	testkit.Prints(t, "converted", learn(t, free, utterance("new"), utterance("new")).Measure("converted"), "1")
	a, b := utterance("a"), utterance("b")
	testkit.Prints(t, "in either order", learn(t, free, a, b).Name(), learn(t, free, b, a).Name())

	committed := testkit.Must(openWith(`{"word": "old", "committed": true}`))
	testkit.Prints(t, "a committed child", learn(t, committed, utterance("new"), utterance("new")).Name(), "old")
	testkit.Prints(t, "it lacks", committed.(learners.Limiter).Lacks(),
		"[update measure converted measure information measure pooling]")
}

func TestRefusals(t *testing.T) {
	for params, want := range map[string]string{
		`{"signals": ["a"]}`:                           "signals: applies to the rule roth-erev, not to minimal",
		`{"initial_weight": 1}`:                        "initial_weight: applies to the rule roth-erev, not to minimal",
		`{"word": "a"}`:                                "word: applies only to a scenario without meanings",
		`{"rule": "roth-erev", "word": "a"}`:           "word: applies to the rule minimal, not to roth-erev",
		`{"rule": "roth-erev", "signals": ["a", "a"]}`: `signals: "a" is listed twice`,
		`{"rule": "roth-erev", "signals": [" "]}`:      `signals: " " cannot be said`,
	} {
		_, err := openWith(params, "m")
		testkit.Prints(t, params, err, want)
	}
	_, err := openWith(`{"rule": "roth-erev"}`)
	testkit.Prints(t, "no meanings", err, "rule: roth-erev needs a space of meanings, such as meanings: {sizes: [2]}")
	for _, line := range []string{`a`, `[]`, `[""]`, `["a  b"]`, `["a", "m", "x"]`} {
		_, err := restore(testkit.Must(openWith(`{}`)), "\n"+line)
		testkit.Prints(t, line, err, `state:2: expected a form and any meaning, as in ["bako"] or ["bako", "a0"]`)
	}
}

func TestResultsMatchTheVersion(t *testing.T) {
	golden := map[string]string{"1": "fb1449b00aa36601"}
	meanings := []language.Phrase{"m", "n", "o"}
	hash := sha256.New()
	for _, params := range []string{`{}`, `{"rule": "roth-erev"}`} {
		rng := random.New(5)
		group := slices.Repeat([]speaker{learn(t, testkit.Must(openWith(params, meanings...)))}, 5)
		for i := range 100 {
			from, to := i%5, (i+1+rng.IntN(4))%5
			group[from], group[to], _ = exchange(group[from], group[to], meanings[rng.IntN(3)], rng)
			fmt.Fprint(hash, group[to].Describe(), group[to].Name())
		}
	}
	got := fmt.Sprintf("%.8x", hash.Sum(nil))
	if got != golden[Plugin.Version] {
		t.Errorf("results changed: raise Version, and record %s for it", got)
	}
}

func exchange(from, to speaker, meaning language.Phrase, rng *random.Stream) (speaker, speaker, bool) {
	u := say(from, meaning, rng)
	success := learners.Understood(meaning, testkit.Must(to.Interpret(u.Form)), rng.Uint64())
	return update(from, u, learners.AsSpeaker, success, rng), update(to, u, learners.AsHearer, success, rng), success
}
