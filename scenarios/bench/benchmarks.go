package main

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
)

var (
	largePopulation = job{scenario: "nowak.yaml"}
	smallPopulation = largePopulation.with("population.size=100", "generations=100", "replicates=500")
	zuidema         = job{scenario: "zuidema.yaml"}
	chains          = job{scenario: "chain.yaml"}
)

// zuidemaOptions has the C++ inducer do the work of zuidema.yaml.
const zuidemaOptions = "replicates=20 size=20 sentences=100 min_language=100 invent_min=6 invent_max=12 max_length=12"

var benchmarks = []benchmark{
	{"10,000 memoryless learners", "the Numba loop", nowak(largePopulation, "numba", 10_000, 500, 250)},
	{"10,000 memoryless learners", "Mesa", nowak(largePopulation, "mesa", 10_000, 30, 250)},
	{"100 memoryless learners, 500 replicates", "the Numba loop", nowak(smallPopulation, "numba", 100, 50_000, 50)},
	{"the naming game, 10,000 agents", "the Numba loop", naming("numba")},
	{"the naming game, 10,000 agents", "Mesa", naming("mesa")},
	{
		"Zuidema's population, 20 replicates", "the C++ inducer",
		inducer(zuidema, zuidemaOptions, "learnability", "coherence", "rules"),
	},
	{"1,000 Zuidema chains", "the C++ inducer", inducer(chains, "replicates=1000", "learnability", "rules")},
	{"SRN, 128 units, batches of 32", "JAX or PyTorch", network(128, 32, 160_000)},
	{"SRN, 32 units, batches of 1", "JAX or PyTorch", network(32, 1, 80_000)},
	{"SRN, 128 units, batches of 5", "JAX or PyTorch", network(128, 5, 80_000)},
	{"SRN, 256 units, batches of 64", "JAX or PyTorch", network(256, 64, 96_000)},
	{"SRN, 100 units, batches of 20", "JAX or PyTorch", network(100, 20, 120_000)},
	{"10,000 memoryless learners, two cores", "patois on one", twoCores(largePopulation)},
	{"100 memoryless learners, 500 replicates, two cores", "patois on one", twoCores(smallPopulation)},
	{"Zuidema's population, 100 replicates, two cores", "patois on one", twoCores(zuidema.with("replicates=100"))},
	{"1,000 Zuidema chains, two cores", "patois on one", twoCores(chains)},
	{"4 SRN replicates, two cores", "patois on one", networksOnTwoCores},
}

// nowak compares a job with one engine of nowak.py, which runs a population of that size for that many
// generations, and is timed by its rate. The baseline's last dominant share must lie within four standard
// deviations of ours, which are taken from generation settled on.
func nowak(j job, engine string, size, generations, settled int) func(*runner) result {
	const agentGenerations = 5_000_000 // the work in either job
	return func(r *runner) result {
		ours, theirs := r.alternate(
			func() timing { return r.patois(1, j) },
			func() timing { return r.script(agentGenerations, "nowak.py", engine, size, generations) })
		shares := ours.column("dominant_share", settled)
		deviation := shares.StandardError() * math.Sqrt(float64(shares.N))
		return result{
			ours:     ours.seconds,
			theirs:   theirs.seconds,
			evidence: fmt.Sprintf("dominant share %.3f and %s", shares.Mean(), theirs.output),
			agree:    math.Abs(shares.Mean()-number(theirs.output)) < 4*deviation,
		}
	}
}

// naming compares naming.yaml with one engine of naming_game.py. Hardly any exchange succeeds before consensus and
// all do after it, so the share of successes shows when that came. It varies by about .05 between runs, and the
// sides must lie within .2.
func naming(engine string) func(*runner) result {
	const agents, rounds = 10_000, 300
	return func(r *runner) result {
		ours, theirs := r.alternate(
			func() timing { return r.patois(1, job{scenario: "naming.yaml"}) },
			func() timing { return r.script(agents*rounds, "naming_game.py", engine, agents, rounds) })
		successes := ours.column("coherence", 0).Mean()
		return result{
			ours:     ours.seconds,
			theirs:   theirs.seconds,
			evidence: fmt.Sprintf("successes %.3f and %s", successes, theirs.output),
			agree:    math.Abs(successes-number(theirs.output)) < 0.2,
		}
	}
}

// inducer compares a job with the C++ inducer, given those options. Each measure's means in generation
// 100 must lie within three standard errors of their difference.
func inducer(j job, options string, measures ...string) func(*runner) result {
	return func(r *runner) result {
		ours, theirs := r.alternate(
			func() timing { return r.patois(1, j) },
			func() timing { return runOnCores(1, r.path("inducer"), strings.Fields(options)...) })
		agree := true
		var evidence []string
		for _, measure := range measures {
			a := ours.column(measure, 100)
			b := theirs.column(measure, 100)
			tolerance := 3 * math.Hypot(a.StandardError(), b.StandardError())
			agree = agree && math.Abs(a.Mean()-b.Mean()) < tolerance
			evidence = append(evidence, fmt.Sprintf("%s %.3g and %.3g", measure, a.Mean(), b.Mean()))
		}
		return result{ours: ours.seconds, theirs: theirs.seconds, evidence: strings.Join(evidence, ", "), agree: agree}
	}
}

// networkJob writes a corpus, and returns the job of training on that many pairs in all. The corpus is
// the first quarter of the baseline's pairs, and the job passes over it four times.
func (r *runner) networkJob(hidden, batch, pairs int) job {
	const epochs = 4
	corpus := r.path("train.tsv")
	text := run(r.python, baselinesDir+"questions.py", "train", strconv.Itoa(pairs/epochs), "1").output
	check(os.WriteFile(corpus, []byte(text), 0o666))
	// The baselines only train, so a given ratio spares the pass that would fit one.
	params := fmt.Sprintf("{hidden: %d, batch: %d, epochs: %d, accept_ratio: 0.05}", hidden, batch, epochs)
	return job{scenario: "srn.yaml"}.with("founders.corpus="+corpus, "learners.srn.params="+params)
}

// network compares the SRN with the faster of JAX and PyTorch. The sides start from different weights and
// lower their learning rates differently, so their losses can only be near: within a factor of 1.5. A
// network that only guessed would be off by a factor of 3.
func network(hidden, batch, pairs int) func(*runner) result {
	return func(r *runner) result {
		j := r.networkJob(hidden, batch, pairs)
		ours, jax := r.alternate(
			func() timing { return r.patois(1, j) },
			func() timing { return r.script(pairs, "srn.py", "jax", hidden, batch, pairs) })
		torch := r.script(pairs, "srn.py", "torch", hidden, batch, pairs)
		theirs := faster(jax, torch)
		loss := ours.column("loss", 0).Mean()
		return result{
			ours:   ours.seconds,
			theirs: theirs.seconds,
			evidence: fmt.Sprintf("loss %.2f; JAX %s in %.1f s, PyTorch %s in %.1f s",
				loss, jax.output, jax.seconds, torch.output, torch.seconds),
			agree: math.Abs(math.Log(loss/number(theirs.output))) < math.Log(1.5),
		}
	}
}

// twoCores compares a job on two cores with the same job on one. Their tables must be the same.
func twoCores(j job) func(*runner) result {
	return func(r *runner) result {
		two, one := r.alternate(
			func() timing { return r.patois(2, j) },
			func() timing { return r.patois(1, j) })
		return result{
			ours:     two.seconds,
			theirs:   one.seconds,
			evidence: "generations.csv compared byte for byte",
			agree:    two.output == one.output,
		}
	}
}

func networksOnTwoCores(r *runner) result {
	j := r.networkJob(128, 32, 60_000).with("replicates=4")
	return twoCores(j)(r)
}
