package scenarios_test

import (
	"math"
	"strconv"
	"testing"

	"patois/agents/measure"
	"patois/learners/language"
)

const labChain = `
replicates: 3
generations: 3
meanings: {sizes: [3, 3]}
founders: {random: {alphabet: [a, b, c], length: [2, 4]}}
learners: {kirby: {plugin: kirby}}
transmission: {produce: every_meaning, bottleneck: 5, filter: homonyms}
`

func utterancesOf(rows table) (set []*language.Utterance) {
	for _, row := range rows {
		meaning, form := language.Phrase(row["meaning"]), language.Phrase(row["form"])
		set = append(set, &language.Utterance{Meaning: meaning, Form: form})
	}
	return set
}

func TestTheExportedSetsGiveTheMeasuresOfALabsChain(t *testing.T) {
	for _, overrides := range [][]string{
		{"meanings.frequencies=zipf"},
		{"transmission={produce: 6, noise: 0.2}", "cross_learnability=true"},
		{
			"transmission={sentences: 9}",
			"measures=[transmission_error, reproduction, output_diversity, length, structure]",
		},
	} {
		out := runInFolder(t, write(t, "s.yaml", labChain), overrides...)
		exported := parseTable(t, patois(t, "export", out, "languages"))
		for _, row := range readGenerations(t, out) {
			generation, _ := strconv.Atoi(row["generation"])
			if generation == 0 {
				continue
			}
			chain := exported.where("replicate", row["replicate"])
			previous := utterancesOf(chain.where("generation", generation-1))
			values := measure.Lab(previous, utterancesOf(chain.where("generation", generation)), 0)
			for i, name := range measure.LabColumns().Names() {
				if name == "compressibility" { // it depends on a seed
					continue
				}
				got, err := strconv.ParseFloat(row[name], 64)
				if (err != nil) != math.IsNaN(values[i]) || math.Abs(got-values[i]) > 1e-4 {
					t.Errorf("%v: %s is %q, and the export gives %g", overrides, name, row[name], values[i])
				}
			}
		}
	}
}

// A memoriser keeps what passes the bottleneck, and its first participant is no different.
func TestFoundersPassTheBottleneckUnlessTheyAreGivenSentences(t *testing.T) {
	scenario := write(t, "s.yaml", `
generations: 2
replicates: 2
learners: {rote: {plugin: rote}}
transmission: {produce: 8, bottleneck: 2}
sweep:
  together:
    - {transmission.from: parent, founders: {corpus: lines.txt}}
    - {transmission.from: source, founders: {corpus: lines.txt, sentences: 8, draw: in_order}}
`, "lines.txt", "a\nb\nc\nd\ne\nf\ng\nh\n")
	rows := run(t, scenario)
	for from, reproductions := range map[string][]float64{"parent": {0.25, 1, 1}, "source": {1, 0.25, 0.25}} {
		for generation, want := range reproductions {
			got := rows.where("transmission.from", from).where("generation", generation).sample(t, "reproduction")
			if got.Mean() != want {
				t.Errorf("from %s, generation %d reproduces %g, want %g", from, generation, got.Mean(), want)
			}
		}
	}
}
