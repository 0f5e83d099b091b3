package scenarios_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"patois/core/fit"
)

func readFit(t *testing.T, dir string) table {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, "fit.csv"))
	if err != nil {
		t.Fatal(err)
	}
	return parseTable(t, string(data))
}

func expectClose(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-6*max(1, math.Abs(want))) {
		t.Errorf("%s is %v, and not %v", what, got, want)
	}
}

// obviousNgram is the probability of a string of letters under an n-gram model with the fixed weight lambda,
// found by searching the strings that were heard.
func obviousNgram(heard table, form string, order int, lambda float64) float64 {
	padded := func(form string) string { return strings.Repeat(".", order-1) + form + "." }
	sentence := padded(form)
	product := 1.0
	for at := order - 1; at < len(sentence); at++ {
		probability := 0.0
		for length := range order {
			var histories, matches float64
			for _, row := range heard {
				other := padded(row["form"])
				for i := order - 1; i < len(other); i++ {
					if other[i-length:i] == sentence[at-length:at] {
						histories++
					}
					if other[i-length:i+1] == sentence[at-length:at+1] {
						matches++
					}
				}
			}
			if length == 0 {
				probability = matches / histories
			} else if histories > 0 {
				probability = lambda*matches/histories + (1-lambda)*probability
			}
		}
		product *= probability
	}
	return product
}

// An obviousItem has its probability under a learner, and under P0.
type obviousItem struct{ p, p0 float64 }

// obviousChains returns the scored items of each chain.
func obviousChains(rows table, order int, lambda float64) (chains [][]obviousItem) {
	letters := map[rune]bool{}
	for _, row := range rows {
		for _, letter := range row["form"] {
			letters[letter] = true
		}
	}
	ending := 1 / meanOf(rows, func(row map[string]string) float64 { return float64(len(row["form"])) })
	for _, chain := range rows.by("chain") {
		var items []obviousItem
		generations := chain.by("generation")
		for g, produced := range generations[1:] {
			for _, row := range produced {
				length := float64(len(row["form"]))
				p0 := ending * math.Pow(1-ending, length-1) / math.Pow(float64(len(letters)), length)
				items = append(items, obviousItem{obviousNgram(generations[g], row["form"], order, lambda), p0})
			}
		}
		chains = append(chains, items)
	}
	return chains
}

func obviousLikelihood(items []obviousItem, lapse float64) (sum float64) {
	for _, item := range items {
		sum += math.Log((1-lapse)*item.p + lapse*item.p0)
	}
	return sum
}

// obviousLapse searches by thirds.
func obviousLapse(items []obviousItem) float64 {
	low := 0.5 / float64(len(items))
	high := 1 - low
	for range 100 {
		third := (high - low) / 3
		if obviousLikelihood(items, low+third) < obviousLikelihood(items, high-third) {
			low += third
		} else {
			high -= third
		}
	}
	return low
}

// unevenChains are of three lengths. One form has a letter that nobody heard.
func unevenChains(t *testing.T) string {
	people := ngramStrings(2)
	people.chains, people.generations, people.items = 4, 3, 10
	isCut := func(line string) bool {
		return strings.HasPrefix(line, "simulated-1,0,") || strings.HasPrefix(line, "simulated-2,3,")
	}
	lines := slices.DeleteFunc(strings.SplitAfter(people.table(t, 1), "\n"), isCut)
	return strings.Join(lines, "") + "simulated-4,4,abz\n"
}

func TestFitEqualsASlowObviousImplementation(t *testing.T) {
	t.Parallel()
	chainsFile := unevenChains(t)
	dir := fitFolder(t, `
learners: {ngram: {plugin: ngram, params: {lambda: 0.3}}}
sweep: {learners.ngram.params.order: [1, 2, 3]}`, chainsFile)
	bestTraining := slices.Repeat([]float64{math.Inf(-1)}, 4)
	ofLearner := make([]float64, 4)
	for order := 1; order <= 3; order++ {
		chains := obviousChains(parseTable(t, chainsFile), order, 0.3)
		total := 0.0
		for i, chain := range chains {
			others := slices.Concat(slices.Concat(chains[:i], chains[i+1:])...)
			lapse := obviousLapse(others)
			total += obviousLikelihood(chain, lapse)
			if obviousLikelihood(others, lapse) > bestTraining[i] {
				bestTraining[i], ofLearner[i] = obviousLikelihood(others, lapse), obviousLikelihood(chain, lapse)
			}
		}
		row := readFit(t, dir).where("learners.ngram.params.order", order)[0]
		expectClose(t, "a setting's log-likelihood", numberIn(row, "log_likelihood"), total)
		expectClose(t, "its lapse rate", numberIn(row, "lapse"), obviousLapse(slices.Concat(chains...)))
	}
	for i, heldOut := range learnerCalled(analyse(t, dir), "ngram").HeldOut {
		expectClose(t, "the learner's score on chain "+strconv.Itoa(i), heldOut, ofLearner[i])
	}
}

func (rows table) sum(column string) float64 { return rows.mean(column) * float64(len(rows)) }

func TestTheExportedItemsOfAFitAddUpToIt(t *testing.T) {
	t.Parallel()
	const order = "learners.ngram.params.order"
	dir := t.TempDir()
	patois(t, "fit", "fit-chains", "--out", dir)
	settings := readFit(t, dir)
	if settings[0][order] != "3" {
		t.Errorf("order 3 made the chains, but the best setting is %v", settings[0])
	}
	items := export(t, dir, "items")
	baseline := numberIn(settings.where("learner", fit.BaselineName)[0], "log_likelihood")
	for _, rows := range items.by("learner", order) {
		setting := settings.where("learner", rows[0]["learner"]).where(order, rows[0][order])[0]
		expectClose(t, "the sum of log_likelihood", rows.sum("log_likelihood"), numberIn(setting, "log_likelihood"))
		expectClose(t, "the sum of baseline_log_prob", rows.sum("baseline_log_prob"), baseline)
	}
	for _, row := range items.where("learner", "rote") {
		if (row["heard"] == "0") != (row["log_prob"] == "-Inf") {
			t.Fatalf("rote gives a probability to just what it heard, but has %v", row)
		}
	}
	some := export(t, dir, "items",
		"--learner", "ngram", "--where", order+"=2", "--replicate", "1", "--generation", "5")
	if len(items) != 6*8*5*32 || len(some) != 32 || len(some.where("chain", "simulated-2")) != 32 {
		t.Errorf("there are %d rows, and %d of one generation", len(items), len(some))
	}

	type parquetRow struct {
		Order         *int64  `parquet:"learners.ngram.params.order"`
		LogLikelihood float64 `parquet:"log_likelihood"`
	}
	file := filepath.Join(t.TempDir(), "items.parquet")
	patois(t, "export", dir, "items", "--out", file)
	stored, err := parquet.ReadFile[parquetRow](file)
	if err != nil || len(stored) != len(items) {
		t.Fatalf("Parquet has %d rows: %v", len(stored), err)
	}
	for i, row := range stored {
		expectClose(t, "a score in Parquet", row.LogLikelihood, numberIn(items[i], "log_likelihood"))
		if (row.Order == nil) != (items[i][order] == "") {
			t.Fatalf("Parquet has the order %v for %v", row.Order, items[i])
		}
	}
}

func TestALearnerWithoutScoresIsFittedByAcceptance(t *testing.T) {
	t.Parallel()
	people := withMeanings(ngramStrings(2))
	people.chains, people.generations, people.items = 3, 2, 8
	dir := fitFolder(t, "meanings: {sizes: [2, 2]}\nlearners: {kirby: {plugin: kirby}}", people.table(t, 1))
	settings := readFit(t, dir)
	last := settings[len(settings)-1]
	if last["learner"] != "kirby" || last["log_likelihood"] != "" {
		t.Fatalf("it is ranked with likelihoods: %v", settings)
	}
	ofChain := func(rows table) float64 { return rows.mean("accepted") - rows.mean("foils_accepted") }
	chains := export(t, dir, "items", "--learner", "kirby").by("chain")
	expectClose(t, "the mean over chains", meanOf(chains, ofChain), numberIn(last, "acceptance"))
}
