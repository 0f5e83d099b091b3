package check_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/plugins/check"
)

type lengthParams struct {
	Fault  string `json:"fault"`
	Length int    `json:"length"`
}

// firstLength and lastLength are those of the learners that the process opened.
var firstLength, lastLength int

// byLength says and accepts the sentences of one length, whatever it heard.
var byLength = learners.Define(learners.Info{Name: "by-length", Version: "1", SharesPools: true},
	lengthParams{Length: 3}, func(p lengthParams, _ learners.Setup) (learners.Learner, error) {
		if firstLength == 0 {
			firstLength = p.Length
		}
		lastLength = p.Length
		return p, nil
	})

func (p lengthParams) Learn(context.Context, []*language.Utterance, *random.Stream) (learners.Speaker, error) {
	switch p.Fault {
	case "first":
		p.Length = firstLength
	case "last":
		p.Length = lastLength
	}
	return p, nil
}

func (p lengthParams) Speak(_ *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		said[i] = &language.Utterance{Form: language.Join(slices.Repeat([]string{"the"}, p.Length)...), Memo: p}
	}
	return nil
}

func (p lengthParams) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		verdicts[i].Accept = u.Form.Len() == p.Length || p.Fault == "memo" && u.Memo != nil
	}
	return nil
}

func ofLength(fault string, length int) learners.Setup {
	return learners.Setup{Params: fmt.Appendf(nil, `{"fault": %q, "length": %d}`, fault, length)}
}

func TestALearnerThatCannotEvolveIsCaughtWhereItWould(t *testing.T) {
	spec := learners.Spec{Plugin: "by-length"}
	for fault, rule := range map[string]string{
		"none":  "",
		"first": "each learner keeps its own parameters",
		"last":  "each learner keeps its own parameters",
		"memo":  "learners may share a pool",
	} {
		sample := check.Sample{Setup: ofLength(fault, 3)}
		got := brokeBriefly(t, spec, sample)
		if got != "" {
			t.Errorf("with the fault %q and nothing evolving, it broke %q", fault, got)
		}
		sample.Mutants = []learners.Setup{ofLength(fault, 4)}
		got = brokeBriefly(t, spec, sample)
		if got != rule {
			t.Errorf("with the fault %q, it broke %q", fault, got)
		}
	}
}

func TestThePromiseToSharePoolsIsTestedWithInventedParams(t *testing.T) {
	const rule = "learners may share a pool"
	for fault, breaks := range map[string]bool{"none": false, "last": false, "memo": true} {
		got := broke(t, learners.Spec{Plugin: "by-length"}, check.Sample{Setup: ofLength(fault, 3)})
		if slices.Contains(got, rule) != breaks {
			t.Errorf("with the fault %q, it broke %q", fault, got)
		}
	}
}

func TestBehaviourCoversEachMutant(t *testing.T) {
	seen := map[string]bool{}
	for _, length := range []int{4, 5} {
		sample := check.Sample{Setup: ofLength("none", 3), Mutants: []learners.Setup{ofLength("none", length)}}
		behaviour, err := check.Behaviour(t.Context(), host.Launch, learners.Spec{Plugin: "by-length"}, sample)
		if err != nil || seen[behaviour] {
			t.Errorf("a mutant of length %d gives %s: %v", length, behaviour, err)
		}
		seen[behaviour] = true
	}
}
