// Bench times patois beside the baselines on one core, checks that both computed the same thing, and
// prints the ratios. Run it from the top of the checkout, on Linux; docs/performance.md has the rest.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
)

// A race is one piece of work, done by patois and by a rival.
type race struct {
	work, rival string
	target      float64
	run         func(*lab) result
}

// A result has the seconds that each side takes for the work, and the evidence that they agree.
type result struct {
	ours, theirs float64
	evidence     string
	agree        bool
}

func main() {
	log.SetFlags(0)
	python := flag.String("python", "python3", "a Python with numba, jax and torch")
	only := flag.String("only", "", "run only the rows that match this regular expression")
	repeats := flag.Int("repeats", 3, "times to run each side, in turn; the fastest counts")
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	check(err)

	l := newLab(*python, *repeats)
	agree := true
	fmt.Println("| work | against | patois, s | theirs, s | ratio | target | the same result |\n|---|---|---|---|---|---|---|")
	for _, r := range races {
		if !chosen.MatchString(r.work + " " + r.rival) {
			continue
		}
		got, verdict := r.run(l), "yes"
		if !got.agree {
			agree, verdict = false, "NO"
		}
		fmt.Printf("| %s | %s | %.2f | %.2f | %.2f | %g | %s: %s |\n", r.work, r.rival, got.ours, got.theirs, got.theirs/got.ours, r.target, verdict, got.evidence)
	}
	check(os.RemoveAll(l.dir))
	if !agree {
		log.Fatal("the two sides did not compute the same thing")
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
