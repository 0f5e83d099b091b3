package main

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
)

var (
	largePopulation = job{"nowak.yaml"}
	zuidema         = job{"zuidema.yaml"}
	chains          = job{"chain.yaml"}
	smallPopulation = job{"nowak.yaml", "population.size=100", "generations=100", "replicates=500"}
)

var races = []race{
	{"10,000 memoryless learners", "the Numba loop", 2, nowak(largePopulation, "numba", 10_000, 500, 250)},
	{"10,000 memoryless learners", "Mesa", 20, nowak(largePopulation, "mesa", 10_000, 30, 250)},
	{"100 memoryless learners, 500 replicates", "the Numba loop", 1, nowak(smallPopulation, "numba", 100, 50_000, 50)},
	{"Zuidema's population, 20 replicates", "the C++ inducer", 8, inducer(zuidema,
		"replicates=20 size=20 sentences=100 min_language=100 invent_min=6 invent_max=12 max_length=12", "learnability", "coherence", "rules")},
	{"1,000 Zuidema chains", "the C++ inducer", 3, inducer(chains, "replicates=1000", "learnability", "rules")},
	{"SRN, 128 units, batches of 32", "JAX or PyTorch", 3, network(128, 32, 160_000)},
	{"SRN, 32 units, batches of 1", "JAX or PyTorch", 2, network(32, 1, 80_000)},
	{"SRN, 128 units, batches of 5", "JAX or PyTorch", 2, network(128, 5, 80_000)},
	{"SRN, 256 units, batches of 64", "JAX or PyTorch", 2, network(256, 64, 96_000)},
	{"SRN, 100 units, batches of 20", "JAX or PyTorch", 2, network(100, 20, 120_000)},
	{"10,000 memoryless learners, two cores", "patois on one", 1.8, twoCores(largePopulation)},
	{"100 memoryless learners, 500 replicates, two cores", "patois on one", 1.8, twoCores(smallPopulation)},
	{"Zuidema's population, 100 replicates, two cores", "patois on one", 1.8, twoCores(job{"zuidema.yaml", "replicates=100"})},
	{"1,000 Zuidema chains, two cores", "patois on one", 1.8, twoCores(chains)},
	{"4 SRN replicates, two cores", "patois on one", 1.8, func(l *lab) result {
		return twoCores(append(l.questions(128, 32, 60_000), "replicates=4"))(l)
	}},
}

// nowak compares rates. The baseline's last share must lie within four standard deviations of ours,
// over the generations from which they have settled.
func nowak(j job, engine string, size, generations, settled int) func(*lab) result {
	const agentGenerations = 5_000_000 // in both jobs
	return func(l *lab) result {
		ours, theirs := l.alternate(
			func() timed { return l.patois(1, j) },
			func() timed { return l.script(agentGenerations, "nowak.py", engine, size, generations) })
		shares := ours.column("dominant_share", settled)
		deviation := shares.StandardError() * math.Sqrt(float64(shares.N))
		return result{
			ours.seconds, theirs.seconds, fmt.Sprintf("dominant share %.3f and %s", shares.Mean(), theirs.output),
			math.Abs(shares.Mean()-number(theirs.output)) < 4*deviation,
		}
	}
}

// inducer holds each measure in generation 100 to within three standard errors of the difference.
func inducer(j job, options string, measures ...string) func(*lab) result {
	return func(l *lab) result {
		ours, theirs := l.alternate(
			func() timed { return l.patois(1, j) },
			func() timed { return pinned(1, append([]string{l.path("inducer")}, strings.Fields(options)...)...) })
		agree, evidence := true, []string{}
		for _, measure := range measures {
			a, b := ours.column(measure, 100), theirs.column(measure, 100)
			agree = agree && math.Abs(a.Mean()-b.Mean()) < 3*math.Hypot(a.StandardError(), b.StandardError())
			evidence = append(evidence, fmt.Sprintf("%s %.3g and %.3g", measure, a.Mean(), b.Mean()))
		}
		return result{ours.seconds, theirs.seconds, strings.Join(evidence, ", "), agree}
	}
}

// questions returns the job of training on that many pairs: the baseline's first quarter, four times over.
func (l *lab) questions(hidden, batch, pairs int) job {
	corpus := l.path("train.tsv")
	check(os.WriteFile(corpus, []byte(run(l.python, here+"/baselines/questions.py", "train", strconv.Itoa(pairs/4), "1").output), 0o666))
	return job{"srn.yaml", "founders.corpus=" + corpus, fmt.Sprintf("learners.srn.params={hidden: %d, batch: %d, epochs: 4}", hidden, batch)}
}

// network races the faster library. The sides start from other weights and lower their rates
// differently, so their losses can only be near: within a factor of 1.5, where guessing is 3 times off.
func network(hidden, batch, pairs int) func(*lab) result {
	return func(l *lab) result {
		j := l.questions(hidden, batch, pairs)
		ours, jax := l.alternate(
			func() timed { return l.patois(1, j) },
			func() timed { return l.script(pairs, "srn.py", "jax", hidden, batch, pairs) })
		torch := l.script(pairs, "srn.py", "torch", hidden, batch, pairs)
		theirs, loss := faster(jax, torch), ours.column("loss", 0).Mean()
		evidence := fmt.Sprintf("loss %.2f; JAX %s in %.1f s, PyTorch %s in %.1f s", loss, jax.output, jax.seconds, torch.output, torch.seconds)
		return result{ours.seconds, theirs.seconds, evidence, math.Abs(math.Log(loss/number(theirs.output))) < math.Log(1.5)}
	}
}

func twoCores(j job) func(*lab) result {
	return func(l *lab) result {
		two, one := l.alternate(func() timed { return l.patois(2, j) }, func() timed { return l.patois(1, j) })
		return result{two.seconds, one.seconds, "generations.csv compared byte for byte", two.output == one.output}
	}
}
