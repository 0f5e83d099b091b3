package check

import (
	"errors"
	"slices"

	"patois/learners"
)

// A rule is one promise of the learner interface.
type rule struct {
	name string
	test func(*driver)
	fix  string
	// brief says that [Briefly] tests it. Such rules share a pool, and leave the shared children as they are.
	brief bool
	// newProcess says that the plugin must have taught nobody but the shared children.
	newProcess bool
	// withdraw, if set, removes the declaration that a failure disproves.
	withdraw func(*learners.Info)
}

var errInapplicable = errors.New("it does not apply")

func rulesFor(info learners.Info, sample Sample) []rule {
	return slices.Concat([]rule{firstRule}, declaredRules(info), mutantRules(info, sample), generalRules)
}

var firstRule = rule{
	name: "learns, speaks and judges",
	test: learnsSpeaksAndJudges,
	fix:  "Mend the error above. Every other rule waits for this one.",
}

var generalRules = []rule{{
	name: "the same seed gives the same result",
	test: isRepeatable,
	fix: "Draw only from the rng that each call is given, and seed any other generator from it. " +
		"Keep the clock and the order of a map out of results. " +
		"If the hardware cannot be exact, as some GPUs cannot, declare the learner inexact.",
	brief:      true,
	newProcess: true,
}, {
	name: "using a speaker does not change it",
	test: isImmutable,
	fix: "Do all learning in learn. Speaking and judging must not update the speaker or keep the rng, " +
		"and a method that is given no rng, such as judge or measure, must draw nothing at random. " +
		"To learn while talking, declare the ability update, which returns a new speaker.",
	brief: true,
}, {
	name: "batching changes nothing",
	test: ignoresBatches,
	fix: "Work out each verdict or answer from its own item alone. " +
		"Padding, normalising over a batch, and sums whose order follows its size all change the digits. " +
		"If only the last digits differ, you may declare the learner inexact.",
	brief: true,
}, {
	name: "no state leaks between speakers",
	test: isIsolated,
	fix: "Give each speaker its own data, and draw only from the rng. " +
		"Do not change the learner, a class attribute or a global variable in learn, and do not keep its rng.",
	brief:      true,
	newProcess: true,
}, {
	name: "children may share a call",
	test: sharesCalls,
	fix:  "Give each child of a call its own lesson and its own rng.",
}, {
	name: "sentences mean the same after travelling",
	test: ignoresOrigin,
	fix:  "Use only an utterance's form and meaning, never its identity or its Memo.",
}, {
	name: "calls may overlap",
	test: allowsOverlap,
	fix: "Keep scratch memory out of the learner and its speakers, or in a sync.Pool. " +
		"`go test -race` finds the line.",
}, {
	name: "empty input",
	test: takesEmptyInput,
	fix:  "A child may hear nothing, and then says the empty form. The empty form may be judged.",
}, {
	name: "unknown words",
	test: takesUnknownWords,
	fix: "Reject a sentence with a word that the speaker never heard, without an error. " +
		"Take the vocabulary from what the child hears, which may be more or less than the setup's tokens.",
}, {
	name: "large input",
	test: takesLargeInput,
	fix:  "Do not recurse on each word or fix the size of a buffer. A gRPC server must accept messages over 4 MB.",
}, {
	name: "released speakers are freed",
	test: freesSpeakers,
	fix: "Do not keep speakers, or anything else for each child, " +
		"in the learner, a global variable or a cache such as lru_cache on a method.",
}}
