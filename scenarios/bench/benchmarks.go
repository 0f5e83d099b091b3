package main

import (
	"fmt"
	"math"
	"strings"
)

var (
	largePopulation = job{scenario: "nowak.yaml"}
	smallPopulation = largePopulation.with("population.size=100", "generations=100", "replicates=500")
	hugePopulation  = largePopulation.with("population.size=1000000", "generations=10")
	namingGame      = job{scenario: "naming.yaml"}
	zuidema         = job{scenario: "zuidema.yaml"}
	chains          = job{scenario: "chain.yaml"}
)

// zuidemaOptions has the C++ inducer do the work of zuidema.yaml.
const zuidemaOptions = "replicates=20 size=20 sentences=100 min_language=100 invent_min=6 invent_max=12 max_length=12"

var benchmarks = []benchmark{
	{"10,000 memoryless learners", "the Numba loop", nowak(largePopulation, "numba", 10_000, 500, 250)},
	{"10,000 memoryless learners", "Mesa", nowak(largePopulation, "mesa", 10_000, 30, 250)},
	{"100 memoryless learners, 500 replicates", "the Numba loop", nowak(smallPopulation, "numba", 100, 50_000, 50)},
	{"1,000,000 memoryless learners", "the Numba loop", millionAgents},
	{"the naming game, 10,000 agents", "the Numba loop", naming("numba")},
	{"the naming game, 10,000 agents", "Mesa", naming("mesa")},
	{
		"Zuidema's population, 20 replicates", "the C++ inducer",
		inducer(zuidema, zuidemaOptions, "learnability", "coherence", "rules"),
	},
	{"1,000 Zuidema chains", "the C++ inducer", inducer(chains, "replicates=1000", "learnability", "rules")},
	{"SRN, 128 units, batches of 32", "JAX or PyTorch", questionPairs(128, 32, 160_000)},
	{"SRN, 32 units, batches of 1", "JAX or PyTorch", questionPairs(32, 1, 80_000)},
	{"SRN, 128 units, batches of 5", "JAX or PyTorch", questionPairs(128, 5, 80_000)},
	{"SRN, 256 units, batches of 64", "JAX or PyTorch", questionPairs(256, 64, 96_000)},
	{"SRN, 100 units, batches of 20", "JAX or PyTorch", questionPairs(100, 20, 120_000)},
	{"srn on speech", "JAX or PyTorch", words("srn", speech)},
	{"gru on speech", "JAX or PyTorch", words("gru", speech)},
	{"lstm on speech", "JAX or PyTorch", words("lstm", speech)},
	{"srn on a small vocabulary", "JAX or PyTorch", words("srn", questions)},
	{"gru on a small vocabulary", "JAX or PyTorch", words("gru", questions)},
	{"lstm on a small vocabulary", "JAX or PyTorch", words("lstm", questions)},
	{"10,000 memoryless learners, default measures", "the few measures", defaultMeasures(largePopulation)},
	{
		"100 memoryless learners, 200 replicates, default measures", "the few measures",
		defaultMeasures(smallPopulation.with("replicates=200")),
	},
	{"the naming game, default measures", "the few measures", defaultMeasures(namingGame)},
	{"Zuidema's population, default measures", "the few measures", defaultMeasures(zuidema)},
	{"1,000 Zuidema chains, default measures", "the few measures", defaultMeasures(chains)},
	{"10,000 memoryless learners, two cores", "patois on one", twoCores(largePopulation)},
	{"100 memoryless learners, 500 replicates, two cores", "patois on one", twoCores(smallPopulation)},
	{"1,000,000 memoryless learners, two cores", "patois on one", twoCores(hugePopulation)},
	{"the naming game, two cores", "patois on one", twoCores(namingGame)},
	{"Zuidema's population, 100 replicates, two cores", "patois on one", twoCores(zuidema.with("replicates=100"))},
	{"1,000 Zuidema chains, two cores", "patois on one", twoCores(chains)},
	{"4 SRN replicates, two cores", "patois on one", networksOnTwoCores},
}

// near returns the result of two sides that agree if our value is within a tolerance of what theirs printed.
func near(ours, theirs timing, name string, value, tolerance float64) result {
	return result{
		ours:     ours.seconds,
		theirs:   theirs.seconds,
		evidence: fmt.Sprintf("%s %.3f and %s", name, value, theirs.output),
		agree:    math.Abs(value-number(theirs.output)) < tolerance,
	}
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
		return near(ours, theirs, "dominant share", shares.Mean(), 4*deviation)
	}
}

// millionAgents compares ten generations of a million with the Numba loop. The dominant share then varies
// by about .002 between runs, and the sides must lie within .01.
func millionAgents(r *runner) result {
	const size, generations = 1_000_000, 10
	ours, theirs := r.alternate(
		func() timing { return r.patois(1, hugePopulation) },
		func() timing { return r.script(size*generations, "nowak.py", "numba", size, generations) })
	share := ours.column("dominant_share", generations).Mean()
	return near(ours, theirs, "dominant share", share, 0.01)
}

// naming compares naming.yaml with one engine of naming_game.py. Hardly any exchange succeeds before consensus and
// all do after it, so the share of successes shows when that came. It varies by about .05 between runs, and the
// sides must lie within .2.
func naming(engine string) func(*runner) result {
	const agents, rounds = 10_000, 300
	return func(r *runner) result {
		ours, theirs := r.alternate(
			func() timing { return r.patois(1, namingGame) },
			func() timing { return r.script(agents*rounds, "naming_game.py", engine, agents, rounds) })
		successes := ours.column("coherence", 0).Mean()
		return near(ours, theirs, "successes", successes, 0.2)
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

// defaultMeasures compares a job that takes the default measures with the same job as it is. The last
// of its own measures must have the same mean in both.
func defaultMeasures(j job) func(*runner) result {
	return func(r *runner) result {
		all, few := r.alternate(
			func() timing { return r.patois(1, j.with("measures=")) },
			func() timing { return r.patois(1, j) })
		header, _, _ := strings.Cut(few.output, "\n")
		measure := header[strings.LastIndex(header, ",")+1:]
		return result{
			ours:     all.seconds,
			theirs:   few.seconds,
			evidence: fmt.Sprintf("%s; %.2f times the time", measure, all.seconds/few.seconds),
			agree:    all.column(measure, 0).Mean() == few.column(measure, 0).Mean(),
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
