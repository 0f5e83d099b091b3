package scenarios_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

type mean struct {
	Mean, Low, High float64
	Runs            int
}

// compared is what patois compare prints as JSON.
type compared struct {
	Comparison struct {
		Rankings []struct {
			Standings []struct {
				Learner, Remark string
				Score           mean
				Last            bool `json:"listed_last"`
			}
			Pairs []struct {
				Difference mean
				Clear      bool
			}
		}
	}
	Invasions []struct {
		Won, Lost, Undecided int
		Low, High, Neutral   float64
		Invader              mean `json:"invader_overacceptance"`
		Resident             mean `json:"resident_overacceptance"`
	}
	Crosses []struct {
		Languages []struct {
			Teacher string `json:"evolved_under"`
			Lessons []struct {
				Pupil     string
				Unevolved struct{ Learnability mean }
				Gain      struct {
					Difference mean
					Clear      bool
				}
			}
		}
	} `json:"cross_learnability"`
}

func compare(t *testing.T, args ...string) (c compared) {
	t.Helper()
	if err := json.Unmarshal([]byte(patois(t, append([]string{"compare", "--json"}, args...)...)), &c); err != nil {
		t.Fatal(err)
	}
	return c
}

// scenarioOf writes a scenario in a folder of its own, and returns the folder.
func scenarioOf(t *testing.T, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "scenario.yaml"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestCheatsDoNotComeFirst(t *testing.T) {
	dir := scenarioOf(t, `
replicates: 6
generations: 3
founders: {random: {alphabet: [a, b, c], length: [4, 4]}, sentences: 30}
transmission: {sentences: 30}
learners:
  accept: {plugin: ./cheat.exe, params: {way: accept}}
  shrink: {plugin: ./cheat.exe, params: {way: shrink}}
  rote: {plugin: rote}
`)
	if output, err := exec.Command("go", "build", "-o", filepath.Join(dir, "cheat.exe"), "../core/statistics/testdata/cheat").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	out := filepath.Join(dir, "out")
	standings := compare(t, dir, "--out", out).Comparison.Rankings[0].Standings
	if first := standings[0]; first.Learner != "rote" || first.Last || first.Score.Mean >= standings[1].Score.Mean {
		t.Errorf("rote should come first, though a cheat scores more: %+v", standings)
	}
	for i, remark := range []string{"shrank the language", "accepts nearly anything"} {
		if cheat := standings[1+i]; !cheat.Last || !strings.Contains(cheat.Remark, remark) {
			t.Errorf("got %+v, want the remark %q", cheat, remark)
		}
	}
	for _, cheat := range compare(t, out, "--by", "learnability").Comparison.Rankings[0].Standings[:2] {
		if cheat.Score.Mean != 1 || cheat.Remark == "" {
			t.Errorf("by learnability alone a cheat is perfect, and still remarked on: %+v", cheat)
		}
	}
}

func TestATwinInvadesAtTheNeutralChance(t *testing.T) {
	const runs = 1000
	v := compare(t, scenarioOf(t, `
replicates: 1000
generations: 50
record_every: 50
founders: {state: "0"}
population: {size: 5, interactions: 5, mix: {resident: 0.8, twin: 0.2}}
transmission: {sentences: 5}
measures: [shares]
learners:
  resident: {plugin: finite-ug, params: &same {algorithm: memoryless, family: {symmetric: {grammars: 3, similarity: 0.5}}}}
  twin: {plugin: finite-ug, params: *same}
`)).Invasions[0]
	// The count won has a standard deviation of 12.6.
	if v.Neutral != 0.2 || v.Won+v.Lost+v.Undecided != runs || v.Undecided > 2 || v.Won < 155 || v.Won > 245 || v.High-v.Low > 0.06 {
		t.Errorf("got %+v", v)
	}
}

func TestALenientInvaderIsShownToBe(t *testing.T) {
	invasions := compare(t, "invasion", "--set", "replicates=10", "--set", "generations=1").Invasions
	lenient, strict := invasions[0], invasions[len(invasions)-1]
	if lenient.Invader.Low <= strict.Invader.High || lenient.Invader.Low <= lenient.Resident.High || lenient.Undecided == 0 {
		t.Errorf("got %+v and %+v", lenient, strict)
	}
}

func TestALanguageComesToSuitItsLearner(t *testing.T) {
	languages := compare(t, "cross-learnability", "--learners", "inducer,rote").Crosses[0].Languages
	for i, language := range languages {
		own := language.Lessons[i]
		if own.Pupil != language.Teacher || !own.Gain.Clear || own.Gain.Difference.Mean < 0.1 {
			t.Errorf("%s: got %+v", language.Teacher, own)
		}
		if other := languages[1-i].Lessons[i]; own.Unevolved != other.Unevolved {
			t.Errorf("the unevolved language differs between populations: %+v and %+v", own, other)
		}
	}
}
