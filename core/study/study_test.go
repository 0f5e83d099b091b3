package study_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"patois/core/statistics"
	"patois/core/study"
	"patois/learners"
	"patois/learners/rote"
	"patois/plugins"
)

var host = plugins.Host{Builtins: []learners.Definition{rote.Plugin}}

func TestMain(m *testing.M) {
	host.ServeIfAsked()
	m.Run()
}

func Example() {
	out, err := os.MkdirTemp("", "results")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(out)

	ctx := context.Background()
	runner := study.Runner{Launch: host.Launch}
	s, err := runner.Plan(ctx, study.Scenario{Name: "testdata/two-sentences", Overrides: []string{"replicates=3"}})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	result, err := s.Run(ctx, study.Options{Out: out})
	if err != nil {
		log.Fatal(err)
	}
	defer result.Close()

	fmt.Println(result.Computed, "runs")
	for _, summary := range result.Summaries {
		fmt.Println(summary.Learner, "has learnability", summary.Of("learnability").Mean())
	}
	// Output:
	// 3 runs
	// rote has learnability 1
}

// plan returns the study of the example, and counts the plugin processes that it starts.
func plan(t *testing.T, launches *atomic.Int64) *study.Study {
	t.Helper()
	runner := study.Runner{Launch: func(ctx context.Context, spec learners.Spec) (learners.Plugin, error) {
		launches.Add(1)
		return host.Launch(ctx, spec)
	}}
	s, err := runner.Plan(t.Context(), study.Scenario{Name: "testdata/two-sentences"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func TestAComparisonStartsItsPluginOnceAndOpensAgain(t *testing.T) {
	var launches atomic.Int64
	options := study.Options{Out: t.TempDir()}
	options.Workers = 1
	choice := statistics.Choice{By: "learnability"}
	ran, err := plan(t, &launches).Compare(t.Context(), options, choice)
	if err != nil {
		t.Fatal(err)
	}
	defer ran.Close()
	if launches.Load() != 1 {
		t.Errorf("%d plugin processes were started", launches.Load())
	}

	opened, err := study.Open(options.Out, choice)
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	if opened.Computed != 0 || opened.Reused != 2 || opened.SummaryText() != ran.SummaryText() {
		t.Errorf("%d computed and %d reused, as\n%s\nwant\n%s",
			opened.Computed, opened.Reused, opened.SummaryText(), ran.SummaryText())
	}
}

func TestAnImpossibleRankingIsBadInputAndWritesNothing(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out")
	s := plan(t, new(atomic.Int64))
	_, err := s.Compare(t.Context(), study.Options{Out: out}, statistics.Choice{By: "nothing"})
	if !errors.As(err, new(study.InputError)) {
		t.Errorf("got %v, want an input error", err)
	}
	_, err = os.Stat(out)
	if !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the folder was made: %v", err)
	}
}
