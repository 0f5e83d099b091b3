package slurm

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"patois/core/plan"
)

// The tests against a real Slurm are in cmd/patois.

func TestEachWantedRunIsDealtOnceAndEvenly(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		p := &plan.Plan{Replicates: 1 + rng.IntN(30)}
		done, taken, wanted := Share{}, []Share{{}, {}}, 0
		for i := range 1 + rng.IntN(5) {
			key := fmt.Sprint(i)
			p.Experiments = append(p.Experiments, &plan.Experiment{Key: key})
			for replicate := range p.Replicates {
				if fate := rng.IntN(8); fate < 3 {
					append(taken, done)[fate].add(key, replicate)
				} else {
					wanted++
				}
			}
		}
		tasks := 1 + rng.IntN(40)
		shares := deal(p, done.has, taken, tasks)
		if len(shares) != min(tasks, wanted) || slices.ContainsFunc(shares, func(s Share) bool { return s.Len() < wanted/len(shares) || s.Len() > wanted/len(shares)+1 }) {
			t.Fatalf("%d runs for %d tasks were dealt as %v", wanted, tasks, shares)
		}
		for _, e := range p.Experiments {
			for replicate := range p.Replicates {
				holders := slices.DeleteFunc(slices.Concat(shares, taken, []Share{done}), func(s Share) bool { return !s.has(e.Key, replicate) })
				if len(holders) != 1 {
					t.Fatalf("run %s/%d is in %v", e.Key, replicate, holders)
				}
			}
		}
	}
}

func TestAScriptKeepsItsWordsAsText(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	words := []string{"a b", "it's", `"q"`, "$(echo x)", "`echo x`", "$HOME", `\`, "*", "", "two\n#SBATCH --lines", "; echo x"}
	command := exec.Command("sh", "-c", script(append([]string{"printf", "%s|"}, words...)))
	command.Env = append(os.Environ(), "SLURM_ARRAY_TASK_ID=7")
	if got, err := command.Output(); err != nil || string(got) != strings.Join(words, "|")+"|7|" {
		t.Errorf("got %q, %v", got, err)
	}
}
