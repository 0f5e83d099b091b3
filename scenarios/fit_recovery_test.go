package scenarios_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"patois/core/fit"
	"patois/core/results"
	"patois/core/statistics"
	"patois/learners/finiteug"
	"patois/learners/language"
	"patois/learners/rote"
	"patois/learners/signals"
)

var trials = flag.Int("trials", 1, "the simulated data sets of each learner that fit must recover")

// enoughTrials is the fewest at which the rate of a rare event is judged.
const enoughTrials = 100

// fitFolder fits a scenario to a table, and returns the results folder. Further files are names and texts.
func fitFolder(t *testing.T, scenario, table string, files ...string) string {
	t.Helper()
	scenario = "observed: {corpus: chains.csv, tokens: letters}\n" + scenario
	out := t.TempDir()
	patois(t, "fit", write(t, append([]string{"s.yaml", scenario, "chains.csv", table}, files...)...), "--out", out)
	return out
}

func analyse(t *testing.T, dir string) *fit.Fit {
	t.Helper()
	folder, err := results.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	analysis, err := fit.Analyse(folder)
	if err != nil {
		t.Fatal(err)
	}
	return analysis
}

func learnerCalled(f *fit.Fit, label string) fit.Learner {
	return f.Learners[slices.IndexFunc(f.Learners, func(l fit.Learner) bool { return l.Label == label })]
}

// Every fit has rote among its rivals too.
const (
	ngramRivals = `
learners: {ngram: {plugin: ngram}}
sweep: {learners.ngram.params.order: [1, 2, 3, 4]}`
	signalsRivals = `
meanings: {sizes: [2, 2]}
learners: {signals: {plugin: signals}}
sweep: {learners.signals.params.careful: [false, true], learners.signals.params.slip: [0.05, 0.3]}`
)

func withMeanings(s simulation) simulation {
	s.meanings = []language.Phrase{"a0 b0", "a0 b1", "a1 b0", "a1 b1"}
	s.letters, s.meanLength = "ab", 2
	return s
}

// covering counts the intervals that hold the mean of all the estimates, which stands for the true value.
func covering(estimates []fit.Estimate) (count int) {
	truth := meanOf(estimates, func(e fit.Estimate) float64 { return e.Value })
	for _, e := range estimates {
		if e.Low <= truth && truth <= e.High {
			count++
		}
	}
	return count
}

func TestFitRecoversTheLearnerThatMadeTheChains(t *testing.T) {
	for i, c := range []struct {
		name         string
		people       simulation
		rivals, want string
	}{
		{"bigram", ngramStrings(2), ngramRivals, "ngram 2"},
		{"trigram", ngramStrings(3), ngramRivals, "ngram 3"},
		{"rote", stringsBy(rote.Plugin, "{}"), ngramRivals, "rote"},
		{"rote with meanings", withMeanings(stringsBy(rote.Plugin, "{}")), signalsRivals, "rote"},
		{"signals", withMeanings(stringsBy(signals.Plugin, "{}")), signalsRivals, "signals false 0.05"},
		{"careful", withMeanings(stringsBy(signals.Plugin, `{"careful": true}`)), signalsRivals, "signals true 0.05"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			recovered := 0
			var totals, gains []fit.Estimate
			var lapse statistics.Sample
			for trial := range *trials {
				f := analyse(t, fitFolder(t, c.rivals, c.people.table(t, uint64(1000*(i+1)+trial))))
				best := f.Learners[0].Best
				if strings.TrimSpace(best.Learner+" "+strings.Join(best.Values, " ")) == c.want {
					recovered++
				}
				maker := learnerCalled(f, strings.Fields(c.want)[0])
				baseline := learnerCalled(f, fit.BaselineName)
				totals = append(totals, maker.Sort.Estimate(statistics.SampleOf(maker.HeldOut)))
				gains = append(gains, maker.Sort.Estimate(fit.Paired(maker.HeldOut, baseline.HeldOut)))
				lapse.Add(maker.Best.Lapse)
			}
			report := fmt.Sprintf(
				"of %d trials, %d recover it, %d cover its total and %d its gain; the lapse rate is %.3f",
				*trials, recovered, covering(totals), covering(gains), lapse.Mean())
			t.Log(report)
			rarelyCovers := *trials >= enoughTrials && 100*min(covering(totals), covering(gains)) < 88**trials
			if 10*recovered < 9**trials || rarelyCovers || lapse.Mean() < 0.05 || lapse.Mean() > 0.15 {
				t.Error(report)
			}
		})
	}
}

// allButOne is a family of languages, each of which lacks one of the letters, in the order given.
func allButOne(letters string) string {
	text := "language\tsentence\n"
	for _, lacked := range letters {
		for _, letter := range strings.ReplaceAll(letters, string(lacked), "") {
			text += fmt.Sprintf("no-%c\t%c\n", lacked, letter)
		}
	}
	return text
}

// The copies sample a grammar from one posterior. They list the grammars in different orders, and so draw differently.
func TestFitRarelyTellsCopiesOfALearnerApart(t *testing.T) {
	t.Parallel()
	const copies = `
learners:
  one: {plugin: finite-ug, params: {algorithm: bayes, family: {table: one.tsv}}}
  two: {plugin: finite-ug, params: {algorithm: bayes, family: {table: two.tsv}}}
  shared: {plugin: finite-ug, params: {algorithm: bayes, family: {table: one.tsv}}}`
	one, two := allButOne("abcdefgh"), allButOne("cfahdbge")
	people := simulation{
		plugin: finiteug.Plugin, params: `{"algorithm": "bayes", "family": {"table": "one.tsv"}}`,
		files: map[string][]byte{"one.tsv": []byte(one)}, letters: "abcdefgh", meanLength: 1,
		chains: 8, generations: 5, items: 6,
	}
	different, excluded := 0, 0
	for trial := range *trials {
		scenario := fmt.Sprintf("seed: %d%s", trial+1, copies)
		f := analyse(t, fitFolder(t, scenario, people.table(t, uint64(trial)), "one.tsv", one, "two.tsv", two))
		first, second := learnerCalled(f, "one"), learnerCalled(f, "two")
		if slices.Equal(first.HeldOut, second.HeldOut) || first.Best.Children != 20 {
			t.Fatalf("the copies do not draw apart, or have %d children", first.Best.Children)
		}
		if !slices.Equal(first.HeldOut, learnerCalled(f, "shared").HeldOut) {
			t.Fatal("one learner has other scores under another name")
		}
		difference := first.Sort.Estimate(fit.Paired(first.HeldOut, second.HeldOut))
		if difference.Low > 0 || difference.High < 0 {
			excluded++
		}
		isCopy := func(label string) bool { return label != "rote" && label != fit.BaselineName }
		toldApart := func(p fit.Pair) bool { return p.Clear && isCopy(p.Above) && isCopy(p.Below) }
		if slices.ContainsFunc(f.Pairs, toldApart) {
			different++
		}
	}
	report := fmt.Sprintf("of %d trials, %d call the copies different, and %d have an interval without 0",
		*trials, different, excluded)
	t.Log(report)
	if 10*different > *trials {
		t.Error(report)
	}
}
