package probe

import (
	"context"
	"math"
	"strings"
	"testing"

	"patois/agents"
	"patois/agents/measure"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// A fixed speaker ignores its input. It accepts the forms that start with "ok", likes shorter forms
// better, says its meanings back, and expects "a" or the end.
type fixed struct{}

func (f fixed) Learn(context.Context, []*language.Utterance, *random.Stream) (learners.Speaker, error) {
	return f, nil
}

func (f fixed) Restore(string, *random.Stream) (learners.Speaker, error) { return f, nil }

func (fixed) Speak(_ *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	for i, meaning := range meanings {
		said[i] = &language.Utterance{Form: meaning, Meaning: meaning}
		if meaning == "mute" {
			said[i].Form = ""
		}
	}
	return nil
}

func (fixed) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		verdicts[i] = learners.Verdict{Accept: strings.HasPrefix(string(u.Form), "ok"), LogProb: -float64(u.Form.Len())}
	}
	return nil
}

func (fixed) Predict(*language.Utterance) ([]string, []float64, error) {
	return []string{"a", learners.End}, []float64{0.25, 0.75}, nil
}

func forms(texts ...language.Phrase) (utterances []*language.Utterance) {
	for _, text := range texts {
		utterances = append(utterances, &language.Utterance{Form: text})
	}
	return utterances
}

var heard = agents.Founders{Source: &language.Corpus{Utterances: forms("a", "a b", "ok b")}, Whole: true}

// take gives one founder a probe named p.
func take(t *testing.T, task Task, founders agents.Founders, abilities ...learners.Ability) (
	map[string]float64, measure.Reading,
) {
	t.Helper()
	rules := &agents.Rules{Period: agents.Period{Size: 1, Kinds: []int{1}}, Founders: founders}
	kinds := []measure.Kind{{Info: learners.Info{Abilities: abilities}}}
	meter := measure.NewMeter(measure.Settings{Wanted: []string{}, Agents: 1}, rules, kinds)
	meter.Add(Probe{Name: "p", Task: task}.Measure())
	definition := learners.Definition{Open: func(learners.Setup) (learners.Learner, error) { return fixed{}, nil }}
	pool, err := learners.NewPool(definition, learners.Setup{}, rules.Layout(1, 1).Slots())
	if err != nil {
		t.Fatal(err)
	}
	block := agents.NewBlock(rules, []learners.Pool{pool}, []int{0})
	if err := block.Found(t.Context()); err != nil {
		t.Fatal(err)
	}
	readings, err := meter.Begin(block).Take(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	values := map[string]float64{}
	for i, column := range meter.Columns {
		values[strings.TrimPrefix(column.Name, "p.")] = readings[0].Values[i]
	}
	return values, readings[0]
}

func expect(t *testing.T, got, want map[string]float64) {
	t.Helper()
	for name, value := range want {
		actual, present := got[name]
		if !present || !(math.Abs(actual-value) < 1e-12 || math.IsNaN(actual) && math.IsNaN(value)) {
			t.Errorf("%s is %v, want %v", name, actual, value)
		}
	}
}

var pairs = Prefer{Pairs: [][]*language.Utterance{
	forms("a", "a b"),      // right, and seen
	forms("b b", "b"),      // wrong
	forms("b a", "b b"),    // tied
	forms("x", "x x"),      // tied, as neither has a probability
	forms("b b b", "x"),    // right, as the bad one has none
	forms("ok x", "b a a"), // right: it accepts the good one, so it was born with the word
}}

func TestPreferFollowsOneRuleForUnknownWords(t *testing.T) {
	values, reading := take(t, pairs, heard, learners.Scores)
	expect(t, values, map[string]float64{
		"preferred": 4.0 / 6, "tied": 2.0 / 6, "preferred_unseen": 3.0 / 5, "preferred_known": 1.5 / 3,
		"tied_known": 1.0 / 3, "items": 6, "seen": 1, "unknown_words": 3,
	})
	if mistakes := reading.Mistakes["p"]; len(mistakes) != 1 || mistakes[0].Expected != "b b" {
		t.Errorf("mistakes %v", mistakes)
	}
}

func TestPreferUsesVerdictsWithoutScores(t *testing.T) {
	values, _ := take(t, pairs, heard)
	expect(t, values, map[string]float64{"preferred": 3.5 / 6, "tied": 5.0 / 6})
}

func TestNothingIsKnownOfWhatRestoredFoundersHeard(t *testing.T) {
	values, _ := take(t, pairs, agents.Founders{State: "any"}, learners.Scores)
	empty := math.NaN()
	expect(t, values, map[string]float64{
		"preferred": 3.5 / 6, "preferred_unseen": empty, "preferred_known": empty, "seen": empty,
	})
}

func TestAcceptScoresEachLabel(t *testing.T) {
	task := Accept{Sentences: forms("ok b", "ok x", "b", "ok a", "a a"), Good: []bool{true, true, true, false, false}}
	values, _ := take(t, task, heard)
	expect(t, values, map[string]float64{
		"correct": 3.0 / 5, "good_accepted": 2.0 / 3, "bad_accepted": 0.5,
		"good_accepted_unseen": 0.5, "good_accepted_known": 0.5, "correct_known": 0.5,
	})
}

func TestProduceSortsMistakesAndNeverCreditsSilence(t *testing.T) {
	task := Produce{
		Pairs: []*language.Utterance{
			{Meaning: "a b", Form: "a b"}, {Meaning: "a a", Form: "a b"}, {Meaning: "b", Form: "a b"},
			{Meaning: "mute"},
		},
		Categories: map[string]string{"a": "N", "b": "N"},
		Rival:      func(i int, _ language.Phrase) bool { return i >= 2 },
	}
	values, reading := take(t, task, heard, learners.Meanings)
	expect(t, values, map[string]float64{
		"exact": 0.25, "first_word": 0.5, "category": 0.5, "substitution": 0.25, "wrong_structure": 0.5, "rival": 0.25,
	})
	var kinds []string
	for _, mistake := range reading.Mistakes["p"] {
		kinds = append(kinds, mistake.Kind)
	}
	if got := strings.Join(kinds, ", "); got != "substitution, rival, wrong structure" {
		t.Errorf("the mistakes are %s", got)
	}
}

func TestPredictSumsAClassAndIsEmptyForALearnerThatCannot(t *testing.T) {
	task := Predict{Prefixes: forms("a", "ok", "o", "b"), Words: []string{"a", "z"}}
	values, _ := take(t, task, heard, learners.Predict)
	expect(t, values, map[string]float64{"probability": 0.25, "seen": 2, "unknown_words": 1})
	values, _ = take(t, task, heard)
	expect(t, values, map[string]float64{"probability": math.NaN(), "items": math.NaN()})
}

func TestScoreGivesTheShareAccepted(t *testing.T) {
	values, _ := take(t, Score{Sentences: forms("ok b", "ok x", "b", "a a")}, heard)
	expect(t, values, map[string]float64{"accepted": 0.5, "accepted_unseen": 1.0 / 3, "accepted_known": 1.0 / 3})
}
