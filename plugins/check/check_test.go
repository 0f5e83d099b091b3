package check_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"patois/internal/pythontest"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/rote"
	"patois/plugins"
	"patois/plugins/check"
)

var host = plugins.Host{Builtins: []learners.Definition{broken, brokenNaming, byLength, inexact()}}

func inexact() learners.Definition {
	definition := broken
	definition.Name = "inexact"
	definition.Inexact = true
	return definition
}

func TestMain(m *testing.M) {
	host.ServeIfAsked()
	m.Run()
}

type params struct {
	Fault string `json:"fault"`
}

// broken is the rote learner, with whatever is wrong in the rule that its parameter names.
var broken = learners.Define(learners.Info{
	Name: "broken", Version: "1", Measures: rote.Plugin.Measures,
	Abilities: append(
		[]learners.Ability{learners.Curve, learners.Explain, learners.ScoreTokens},
		rote.Plugin.Without(learners.Update).Abilities...),
}, params{}, func(p params, setup learners.Setup) (learners.Learner, error) {
	if p.Fault == "refuses" || p.Fault == "needs meanings" && len(setup.Meanings) == 0 {
		return nil, errors.New("not with this setup")
	}
	sound, err := rote.Plugin.Open(learners.Setup{})
	return &learner{sound: sound, fault: p.Fault}, err
})

type learner struct {
	sound          learners.Learner
	fault          string
	children, busy atomic.Uint64
	keeping        sync.Mutex
	kept           []learners.Speaker
}

type sound interface {
	learners.Speaker
	learners.Interpreter
	learners.Producer
	learners.Predictor
	learners.Describer
	learners.Namer
	learners.EntropyKnower
	learners.Measurer
}

type speaker struct {
	sound
	*learner
	calls   atomic.Uint64
	crowded bool
}

func (l *learner) Learn(
	ctx context.Context, heard []*language.Utterance, rng *random.Stream,
) (learners.Speaker, error) {
	if l.fault == "learns, speaks and judges" ||
		l.fault == "empty input" && len(heard) == 0 ||
		l.fault == "large input" && len(heard) > 1000 {
		panic("broken on purpose")
	}
	l.children.Add(1)
	if l.fault == "ability deterministic" {
		heard = heard[:rng.IntN(len(heard)+1)]
	}
	inner, err := l.sound.Learn(ctx, heard, rng)
	s := &speaker{sound: inner.(sound), learner: l}
	switch l.fault {
	case "released speakers are freed":
		l.keeping.Lock()
		l.kept = append(l.kept, s)
		l.keeping.Unlock()
	case "calls may overlap":
		s.crowded = l.busy.Add(1) > 1
		time.Sleep(2 * time.Millisecond)
		l.busy.Add(^uint64(0))
	}
	return s, err
}

func (l *learner) Restore(text string, rng *random.Stream) (learners.Speaker, error) {
	if l.fault == "ability restore" {
		text = text[:strings.LastIndex(strings.TrimSpace(text), "\n")]
	}
	inner, err := l.sound.(learners.Restorer).Restore(text, rng)
	return &speaker{sound: inner.(sound), learner: l}, err
}

func (l *learner) Explain([]*language.Utterance, *random.Stream) (string, error) {
	return either(l, "ability explain", "", "it counts"), nil
}

func either[T any](l *learner, fault string, wrong, right T) T {
	if l.fault == fault {
		return wrong
	}
	return right
}

func (s *speaker) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	switch {
	case s.fault == "the same seed gives the same result":
		rng.Seed(uint64(os.Getpid()))
	case s.fault == "using a speaker does not change it":
		rng.Seed(s.calls.Add(1) / 3)
	case s.fault == "no state leaks between speakers", s.fault == "children may share a call":
		rng.Seed(s.children.Load())
	case s.crowded:
		rng.Uint64()
	}
	err := s.sound.Speak(rng, meanings, said)
	for i, u := range said {
		said[i] = &language.Utterance{Form: u.Form, Meaning: u.Meaning, Memo: s}
	}
	return err
}

func (s *speaker) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	err := s.sound.Judge(heard, verdicts)
	for i, u := range heard {
		v := &verdicts[i]
		v.Accept = either(s.learner, "unknown words", true, v.Accept)
		v.Accept = either(s.learner, "sentences mean the same after travelling", u.Memo != nil, v.Accept)
		v.LogProb = either(s.learner, "batching changes nothing", v.LogProb-1e-12*float64(len(heard)), v.LogProb)
		v.LogProb = either(s.learner, "ability scores", 0, v.LogProb)
	}
	return err
}

func (s *speaker) Interpret(form language.Phrase) ([]language.Phrase, error) {
	meanings, err := s.sound.Interpret(form)
	return either(s.learner, "ability interpret", []language.Phrase{" "}, meanings), err
}

func (s *speaker) Produce(meanings []language.Phrase) ([]language.Phrase, error) {
	return s.sound.Produce(either(s.learner, "ability produce", nil, meanings))
}

func (s *speaker) Predict(prefix *language.Utterance) ([]string, []float64, error) {
	tokens, probabilities, err := s.sound.Predict(prefix)
	return tokens, either(s.learner, "ability predict", make([]float64, len(tokens)), probabilities), err
}

// ScoreTokens gives all of a form's probability to its first token.
func (s *speaker) ScoreTokens(heard []*language.Utterance) ([][]float64, error) {
	verdicts := make([]learners.Verdict, len(heard))
	err := s.sound.Judge(heard, verdicts)
	all := make([][]float64, len(heard))
	for i, u := range heard {
		all[i] = slices.Repeat([]float64{1}, u.Form.Len()+1)
		all[i][0] = either(s.learner, "ability score_tokens", 1, math.Exp(verdicts[i].LogProb))
	}
	return all, err
}

func (s *speaker) Describe() string {
	return either(s.learner, "ability describe", "\xff", s.sound.Describe())
}
func (s *speaker) Name() string { return either(s.learner, "ability name", "same", s.sound.Name()) }
func (s *speaker) Entropy() float64 {
	return s.sound.Entropy() * either(s.learner, "ability entropy", math.Ln2, 1)
}
func (s *speaker) Curve() []float64 {
	return []float64{either(s.learner, "ability curve", math.NaN(), 1)}
}
func (s *speaker) Measure(name string) float64 {
	return either(s.learner, "its own measures", math.Inf(1), s.sound.Measure(name))
}

func with(fault string) check.Sample {
	return check.Sample{Setup: learners.Setup{Params: fmt.Appendf(nil, `{"fault": %q}`, fault)}}
}

func broke(t *testing.T, spec learners.Spec, sample check.Sample) (rules []string) {
	report, err := check.Run(t.Context(), host.Launch, spec, sample, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, failure := range report.Failures() {
		rules = append(rules, failure.Rule)
		if failure.Problem == "" || failure.Fix == "" {
			t.Errorf("%+v does not help", failure)
		}
	}
	return rules
}

func TestEveryRuleCatchesAPluginBrokenForIt(t *testing.T) {
	spec := learners.Spec{Plugin: "broken"}
	report, err := check.Run(t.Context(), host.Launch, spec, with("none"), nil)
	if err != nil || len(report.Results) < 20 || report.Performance.SelfAcceptance != 1 ||
		report.Performance.ChildrenPerSecond <= 0 {
		t.Fatalf("%+v: %v", report, err)
	}
	for _, result := range report.Results {
		t.Run(result.Rule, func(t *testing.T) {
			t.Parallel()
			if result.Status != check.Passed {
				t.Errorf("the sound plugin got %+v", result)
			}
			got := broke(t, spec, with(result.Rule))
			if !slices.Contains(got, result.Rule) {
				t.Errorf("it broke only %q", got)
			}
		})
	}
}

func TestALearnerMayNeedMeanings(t *testing.T) {
	check.Test(t, host.Launch, "broken", with("needs meanings"))
}

func TestALearnerThatNeverOpensIsARefusal(t *testing.T) {
	_, err := check.Run(t.Context(), host.Launch, learners.Spec{Plugin: "broken"}, with("refuses"), nil)
	_, ok := errors.AsType[check.Refusal](err)
	if !ok {
		t.Errorf("got %v", err)
	}
}

func TestAPythonLearnerWithEveryAbilityConforms(t *testing.T) {
	pythontest.Need(t)
	t.Parallel()
	got := broke(t, learners.Spec{Plugin: "./rote.py", Dir: "../testdata"}, check.Sample{})
	if got != nil {
		t.Errorf("it broke %q", got)
	}
}

func TestTheUsualMistakesInPythonAreCaught(t *testing.T) {
	pythontest.Need(t)
	sound, err := os.ReadFile("../scaffold/python/learner.py")
	if err != nil {
		t.Fatal(err)
	}
	const learn = "        return Memory("
	for rule, edit := range map[string][2]string{
		"the same seed gives the same result": {"rng.choice", "Random().choice"},
		"no state leaks between speakers":     {learn, "        ALL.extend(heard)\n        heard = ALL\n" + learn},
		"released speakers are freed":         {learn, "        ALL.append(heard)\n" + learn},
		"empty input":                         {" if self.sentences else patois.Utterance()", ""},
		"ability describe":                    {"    times:", "    abilities = ['describe']\n    times:"},
	} {
		t.Run(rule, func(t *testing.T) {
			t.Parallel()
			edited := strings.Replace(string(sound), edit[0], edit[1], 1)
			spec := pythontest.Write(t, t.TempDir(), "learner.py", "ALL = []\n"+edited)
			got := broke(t, spec, check.Sample{})
			if !slices.Contains(got, rule) {
				t.Errorf("it broke only %q", got)
			}
		})
	}
}

func TestWatchAndCensusAreOptional(t *testing.T) {
	pythontest.Need(t)
	sound, err := os.ReadFile("../scaffold/python/learner.py")
	if err != nil {
		t.Fatal(err)
	}
	const unserve = "from patois.wire import METHODS\ndel METHODS['Watch'], METHODS['Census']\n"
	spec := pythontest.Write(t, t.TempDir(), "learner.py", unserve+string(sound))
	report, err := check.Run(t.Context(), host.Launch, spec, check.Sample{}, nil)
	if err != nil || len(report.Failures()) > 0 || report.Results[len(report.Results)-1].Status != check.Skipped {
		t.Errorf("%+v: %v", report, err)
	}
}

func TestABriefCheckCatchesWhatWouldGiveWrongNumbers(t *testing.T) {
	for fault, rule := range map[string]string{
		"none":                                "",
		"unknown words":                       "",
		"the same seed gives the same result": "the same seed gives the same result",
		"using a speaker does not change it":  "using a speaker does not change it",
		"no state leaks between speakers":     "no state leaks between speakers",
		"batching changes nothing":            "batching changes nothing",
		"ability restore":                     "ability restore",
	} {
		got := brokeBriefly(t, learners.Spec{Plugin: "broken"}, with(fault))
		if got != rule {
			t.Errorf("with the fault %q, it broke %q", fault, got)
		}
	}
}

func TestAnInexactLearnerIsExcusedItsDigitsButMayNotChange(t *testing.T) {
	spec := learners.Spec{Plugin: "inexact"}
	got := broke(t, spec, with("batching changes nothing"))
	if got != nil {
		t.Errorf("it broke %q", got)
	}
	trial, err := check.Briefly(t.Context(), host.Launch, spec, with("using a speaker does not change it"))
	if err != nil || trial.Broken == nil {
		t.Errorf("%+v: %v", trial, err)
	}
}
