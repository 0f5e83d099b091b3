package scenarios_test

import (
	"bytes"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"patois/learners/language"
	"patois/learners/random"
	"patois/scenarios"
)

func shipped(t *testing.T, file string) []byte {
	t.Helper()
	data, err := fs.ReadFile(scenarios.FS, file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

const grammarDraws = 20000

// shareDrawn returns the share of a grammar's utterances that have a property.
func shareDrawn(t *testing.T, file, start string, has func(meaning, form []string) bool) float64 {
	t.Helper()
	grammar, err := language.ReadGrammar(file, shipped(t, file), start)
	if err != nil {
		t.Fatal(err)
	}
	rng := random.New(1)
	count := 0.0
	for range grammarDraws {
		u, err := grammar.Sample(rng)
		if err != nil {
			t.Fatal(err)
		}
		if has(u.Meaning.Words(), u.Form.Words()) {
			count++
		}
	}
	return count / grammarDraws
}

func TestQuestionGrammarsWithholdWhatTheySay(t *testing.T) {
	const questions, copula = "frank-questions/questions.cfg", "lewis-elman/copula.cfg"
	asked := func(meaning, _ []string) bool { return slices.Contains(meaning, "Q") }
	relativeSubject := func(_, form []string) bool {
		noun := 2
		if slices.Contains([]string{"lonely", "happy", "hungry", "small", "young", "quiet"}, form[noun]) {
			noun++
		}
		return slices.Contains(form, "?") && form[noun+1] == "that"
	}
	secondAuxiliaryMoved := func(meaning, form []string) bool {
		return relativeSubject(meaning, form) && form[4] == meaning[3] && form[0] != meaning[3]
	}
	cue := func(_, form []string) bool { return strings.Contains(strings.Join(form, " "), "that is ") }
	for _, c := range []struct {
		file, start string
		has         func(meaning, form []string) bool
		want        float64
	}{
		{questions, "Train", asked, 0.5}, {questions, "Train", relativeSubject, 0},
		{questions, "Unrestricted", asked, 0.5}, {questions, "Unrestricted", relativeSubject, 0.5 * 0.25},
		{questions, "Withheld", secondAuxiliaryMoved, 1},
		{copula, "Cue", relativeSubject, 0}, {copula, "NoCue", relativeSubject, 0},
		{copula, "Objects", relativeSubject, 0}, {copula, "Prepositions", relativeSubject, 0},
		{copula, "Demonstrative", relativeSubject, 0},
		{copula, "Unrestricted", relativeSubject, 0.4 * 0.3},
		{copula, "NoCue", cue, 0}, {copula, "Demonstrative", cue, 0.1},
	} {
		// Four standard errors, which leaves no room at 0 or 1.
		tolerance := 4 * math.Sqrt(c.want*(1-c.want)/grammarDraws)
		got := shareDrawn(t, c.file, c.start, c.has)
		if math.Abs(got-c.want) > tolerance {
			t.Errorf("%s from %s: a share of %g, want %g", c.file, c.start, got, c.want)
		}
	}
}

// A scenario's folder stands alone, so two that share a language each hold its files.
func TestSharedQuestionGrammarsAreTheSame(t *testing.T) {
	for file, other := range map[string]string{
		"iterated-questions/questions.cfg": "frank-questions/questions.cfg",
		"iterated-questions/classes.cfg":   "frank-questions/classes.cfg",
		"architectures/questions.cfg":      "frank-questions/questions.cfg",
		"architectures/classes.cfg":        "frank-questions/classes.cfg",
		"lewis-elman/copula.cfg":           "reali-bigram/copula.cfg",
		"lewis-elman/pairs.cfg":            "reali-bigram/pairs.cfg",
	} {
		if !bytes.Equal(shipped(t, file), shipped(t, other)) {
			t.Errorf("%s differs from %s", other, file)
		}
	}
}

// A meanRange bounds a column's mean over the runs whose founders had one start symbol. Each bound
// below is at least four standard errors of that mean from its value over ten or more replicates.
type meanRange struct {
	start, column string
	least, most   float64
}

func checkMeanRanges(t *testing.T, rows table, ranges []meanRange) {
	t.Helper()
	for _, r := range ranges {
		mean := rows.where("founders.start", r.start).sample(t, r.column).Mean()
		if mean < r.least || mean > r.most {
			t.Errorf("from %s, %s is %.3f, want %g to %g", r.start, r.column, mean, r.least, r.most)
		}
	}
}

// smallNetwork learns in about a second, and far less well than the shipped ones.
const smallNetwork = "learners.srn.params={hidden: 48, epochs: 12, rate: 0.01}"

func TestFrankQuestionsInSmall(t *testing.T) {
	rows := run(t, "frank-questions", "replicates=2", "founders.sentences=8000", smallNetwork)
	checkMeanRanges(t, rows, []meanRange{
		{"Train", "trained.category", 0.5, 1},
		{"Train", "withheld.category", 0, 0.05},
		{"Train", "withheld.seen", 0, 0},
		{"Unrestricted", "withheld.category", 0.1, 1},
	})
}

// Of the 11 prefixes that still owe a b, 5 have a length that was heard. A network that counts those gives
// the end a mean probability of at most 6/11, while still ending after the last b.
func TestArchitecturesCountAsFarAsTheyHeard(t *testing.T) {
	overrides := []string{
		"replicates=1", "sweep=", "founders={grammar: counting.cfg, sentences: 1000}",
		"probes.complete.predict={corpus: complete.tsv, end: true}",
		"probes.one_short.predict={corpus: one_short.tsv, end: true}",
	}
	for _, name := range []string{"srn", "gru", "lstm"} {
		overrides = append(overrides, "learners."+name+".params.hidden=32", "learners."+name+".params.rate=0.01")
	}
	rows := run(t, "architectures", overrides...)
	for _, name := range []string{"srn", "gru", "lstm"} {
		network := rows.where("learner", name)
		complete := network.sample(t, "complete.probability").Mean()
		oneShort := network.sample(t, "one_short.probability").Mean()
		if complete < 0.9 || oneShort > 0.57 {
			t.Errorf("%s ends with probability %.2f after the last b, and %.2f before it", name, complete, oneShort)
		}
	}
}

func TestLewisElmanInSmall(t *testing.T) {
	rows := run(t, "lewis-elman", "replicates=3", "founders.sentences=3000", "learners.elman=", smallNetwork,
		"sweep.founders.start=[Cue, Unrestricted]")
	// In the grammar, half of all relative clauses and half of all predicates begin with "is".
	checkMeanRanges(t, rows, []meanRange{
		{"Cue", "after_that.seen", 0, 0},
		{"Cue", "declarative.probability", 0.38, 0.62},
		{"Unrestricted", "after_that.probability", 0.4, 0.6},
		{"Unrestricted", "clause_end.probability", 0, 0.05},
		{"Unrestricted", "balanced.preferred", 0.95, 1},
	})
}

func TestRealiBigramNeedsItsCue(t *testing.T) {
	checkMeanRanges(t, run(t, "reali-bigram", "replicates=3").where("learner", "bigram"), []meanRange{
		{"Cue", "balanced.seen", 0, 0},
		{"Cue", "balanced.preferred", 0.95, 1},
		{"NoCue", "balanced.preferred", 0.43, 0.57},
		{"Demonstrative", "balanced.preferred", 0.95, 1},
	})
}

// Over 12 replicates, accuracy starts at .50 and falls by .185. For a mean of two, each has a standard
// error of about .035.
func TestIteratedQuestionsLosesAccuracy(t *testing.T) {
	rows := run(t, "iterated-questions", "replicates=2", "generations=2", "transmission.sentences=3000", smallNetwork,
		"learners.srn.params.accept_ratio=0.05", "measures=[]")
	accuracy := func(generation int) float64 {
		runs := rows.where("generation", generation)
		return (runs.sample(t, "simple.category").Mean() + runs.sample(t, "repeat.category").Mean()) / 2
	}
	first := accuracy(0)
	last := accuracy(2)
	if first < 0.35 || first-last < 0.04 {
		t.Errorf("forms are right by category %.3f of the time at first, and %.3f at last", first, last)
	}
}
