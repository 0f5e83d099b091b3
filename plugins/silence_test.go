package plugins

import (
	"context"
	"fmt"
	"strconv"
	"testing"

	"patois/internal/pythontest"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// mute accepts everything, and says nothing unless its parameter has it talk at every other turn.
var mute = learners.Define(learners.Info{
	Name: "mute", Abilities: []learners.Ability{learners.Scores, learners.Explain}, Measures: []string{"heard"},
	Scales: map[string]learners.Scale{"heard": {Unit: "utterances", Better: learners.Higher}},
}, listener{}, func(l listener, _ learners.Setup) (learners.Learner, error) { return l, nil })

type listener struct {
	Talks bool `json:"talks"`
	heard int
}

func (l listener) Learn(_ context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	l.heard = len(heard)
	return l, nil
}

func (listener) Explain(heard []*language.Utterance, _ *random.Stream) (string, error) {
	return strconv.Itoa(len(heard)), nil
}

func (l listener) Speak(_ *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		said[i] = &language.Utterance{}
		if l.Talks && i%2 == 1 {
			said[i].Form = "a"
		}
	}
	return nil
}

func (listener) Judge(_ []*language.Utterance, verdicts []learners.Verdict) error {
	for i := range verdicts {
		verdicts[i].Accept = true
	}
	return nil
}

func (l listener) Measure(string) float64 { return float64(l.heard) }

// A silenceCase has what is due when slot 0 says passages of 3, 0 and 4 utterances.
type silenceCase struct{ params, forms, heard, verdicts, explained string }

func TestSilenceIsNeitherHeardNorAccepted(t *testing.T) {
	const talks = `{"talks": true}`
	cases := []silenceCase{
		{"", `["" "" "" "" "" "" ""]`, "[0 0 0]", "{[0 0 0 0 0 0 0] [-Inf -Inf -Inf -Inf -Inf -Inf -Inf]}", "0"},
		{talks, `["" "a" "" "" "a" "" "a"]`, "[1 0 2]", "{[0 1 0 0 1 0 1] [-Inf 0 -Inf -Inf 0 -Inf 0]}", "3"},
	}
	for name, inside := range map[string]bool{"mute": true, "./mute.py": true, "raw-mute": false} {
		t.Run(name, func(t *testing.T) {
			if IsPath(name) {
				pythontest.Need(t)
			}
			plugin := launch(t, learners.Spec{Plugin: name, Dir: "testdata"})
			if plugin.(*client).handlesSilence != inside {
				t.Errorf("it should say that it handles silence: %v", inside)
			}
			for _, c := range cases {
				c.test(t, open(t, plugin, c.params))
			}
		})
	}
}

func (c silenceCase) test(t *testing.T, pool learners.Pool) {
	expect := func(what string, got any, err error, want string) {
		t.Helper()
		if err != nil {
			t.Fatalf("%s: %v", what, err)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", what, got, want)
		}
	}
	ctx := t.Context()
	if err := pool.Learn(ctx, lesson()); err != nil {
		t.Fatal(err)
	}
	seeds := []uint64{1, 2, 3}
	named := learners.Speech{Counts: []uint32{3, 0, 4}, Speakers: []learners.Slot{0, 0, 0}, Seeds: seeds}
	said, err := pool.Speak(ctx, named)
	var forms []language.Phrase
	for _, u := range said {
		forms = append(forms, u.Form)
	}
	expect("said", fmt.Sprintf("%q", forms), err, c.forms)

	children := []learners.Slot{1, 2, 3}
	for how, speech := range map[string]learners.Speech{"named": named, "given": {Counts: named.Counts, Given: said}} {
		if err := pool.Learn(ctx, learners.Lessons{Into: children, Seeds: seeds, Heard: speech}); err != nil {
			t.Fatal(err)
		}
		heard, err := pool.Inspect(ctx, children, learners.Fact{Measure: "heard"})
		if err != nil {
			t.Fatal(err)
		}
		expect(how+", heard", heard[0].NumberOf, nil, c.heard)

		verdicts, err := pool.Judge(ctx, learners.Hearing{Speech: speech, Hearers: children, Scored: true})
		expect(how+", by passage", verdicts, err, c.verdicts)
		scattered := learners.Hearing{Speech: speech, Hearers: []learners.Slot{1, 2, 3, 1, 2, 3, 1}, Scattered: true}
		unscored, err := pool.Judge(ctx, scattered)
		expect(how+", scattered", unscored.Accepted, err, fmt.Sprintf("%d", verdicts.Accepted))
	}
	explained, err := pool.Explain(ctx, said, 1)
	expect("explained", explained, err, c.explained)
}
