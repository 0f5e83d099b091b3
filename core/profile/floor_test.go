package profile_test

import (
	"context"
	"slices"
	"testing"

	"patois/core/profile"
	"patois/core/study"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/rote"
	"patois/plugins"
	"patois/scenarios"
)

var host = plugins.Host{Builtins: []learners.Definition{
	rote.Plugin,
	define("lenient", func(learners.Setup) learners.Learner { return fixedVerdict(true) }),
	define("strict", func(learners.Setup) learners.Learner { return fixedVerdict(false) }),
	define("innate", func(setup learners.Setup) learners.Learner { return innate(setup) }),
}}

func TestMain(m *testing.M) {
	host.ServeIfAsked()
	m.Run()
}

func define(name string, open func(learners.Setup) learners.Learner) learners.Definition {
	info := learners.Info{Name: name, Version: "1", Abilities: []learners.Ability{learners.Meanings}}
	return learners.Define(info, struct{}{}, func(_ struct{}, setup learners.Setup) (learners.Learner, error) {
		return open(setup), nil
	})
}

// A fixedVerdict repeats what it heard, and accepts everything or nothing.
type fixedVerdict bool

func (f fixedVerdict) Learn(
	ctx context.Context, heard []*language.Utterance, rng *random.Stream,
) (learners.Speaker, error) {
	memoriser, err := rote.Plugin.Open(learners.Setup{Params: []byte("{}")})
	if err != nil {
		return nil, err
	}
	speaker, err := memoriser.Learn(ctx, heard, rng)
	return fixedJudge{speaker, bool(f)}, err
}

type fixedJudge struct {
	learners.Speaker
	accepts bool
}

func (f fixedJudge) Judge(_ []*language.Utterance, verdicts []learners.Verdict) error {
	for i := range verdicts {
		verdicts[i].Accept = f.accepts
	}
	return nil
}

// An innate learner ignores its input. Its language is large and regular: any five tokens in alphabetical
// order or, with meanings, a token for each feature.
type innate learners.Setup

const innateLength = 5

func (l innate) Learn(context.Context, []*language.Utterance, *random.Stream) (learners.Speaker, error) {
	return l, nil
}

func (l innate) formOf(meaning language.Phrase) language.Phrase {
	var words []string
	for _, value := range meaning.Words() {
		words = append(words, l.Tokens[slices.Index(l.MeaningTokens, value)%len(l.Tokens)])
	}
	return language.Join(words...)
}

func (l innate) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		if len(meanings) > 0 {
			said[i] = &language.Utterance{Meaning: meanings[i], Form: l.formOf(meanings[i])}
			continue
		}
		words := make([]string, innateLength)
		for w := range words {
			words[w] = l.Tokens[rng.IntN(len(l.Tokens))]
		}
		slices.Sort(words)
		said[i] = &language.Utterance{Form: language.Join(words...)}
	}
	return nil
}

func (l innate) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		words := u.Form.Words()
		verdicts[i].Accept = len(words) == innateLength && slices.IsSorted(words)
		if u.Meaning != "" {
			verdicts[i].Accept = u.Form == l.formOf(u.Meaning)
		}
	}
	return nil
}

// smaller scales a task down. Of a sweep over sentences, it keeps the point that gives the best chance.
var smaller = map[string][]string{
	"learning-curve": {"sweep.founders.sentences=[640]"},
	"coherence":      {"sweep.transmission.sentences=[640]"},
	"retention":      {"sweep.transmission.noise=[0.1]", "record_every=10"},
	"adaptation":     {"generations=3"},
	"composition":    {"generations=5"},
}

func TestNoTaskIsWonWithoutLearning(t *testing.T) {
	const (
		tolerance    = 0.1
		fourLearners = "learners={rote: {plugin: rote}, lenient: {plugin: lenient}, " +
			"strict: {plugin: strict}, innate: {plugin: innate}}"
	)
	runner := study.Runner{Launch: host.Launch, ShippedNames: scenarios.Names(), Shipped: scenarios.FS}
	for _, task := range profile.Tasks {
		t.Run(task.Name, func(t *testing.T) {
			t.Parallel()
			overrides := append([]string{fourLearners, "replicates=2"}, smaller[task.Name]...)
			s, err := runner.Plan(t.Context(), study.Scenario{Name: task.Scenario(), Overrides: overrides})
			if err != nil {
				t.Fatal(err)
			}
			defer s.Close()
			options := study.Options{Out: t.TempDir()}
			options.Workers = 1
			result, err := s.Run(t.Context(), options)
			if err != nil {
				t.Fatal(err)
			}
			defer result.Close()
			rows, err := task.Rows(result.Manifest, result.Folder)
			if err != nil || len(rows) != 4 {
				t.Fatalf("%d rows: %v", len(rows), err)
			}
			for _, row := range rows {
				atFloor := row.Status == profile.Measured && row.Mean < tolerance
				if task.CountsSentences() {
					atFloor = row.Status == profile.NotReached && row.Scores[0].Mean() < tolerance
				}
				if !atFloor {
					t.Errorf("%s is not at the floor: %+v", row.Learner, row)
				}
			}
		})
	}
}
