package theory

import (
	"slices"
	"strings"

	"patois/core/plan"
	"patois/core/scenario"
)

// The theory refuses a scenario that changes any key from its default, unless the key is in one of
// these two lists. A listed key covers all below it, and * stands for any name.
var (
	// handledKeys are those that the measurement or the prediction follows.
	handledKeys = []string{
		"seed", "generations", "record_every", "measures",
		"meanings.sizes", "meanings.features",
		"founders.corpus", "founders.tokens", "founders.grammar", "founders.start", "founders.state",
		"founders.random.alphabet", "founders.random.length", "founders.sentences",
		"founders.holdout", "founders.test", "founders.draw",
		"founders.format", "founders.columns", "founders.header", "founders.separator", "founders.comments",
		"founders.speakers", "founders.empty", "founders.lowercase", "founders.punctuation",
		"learners.*.plugin", "learners.*.params", "learners.*.limits",
		"population.size", "population.interactions", "population.selection", "population.background_fitness",
		"population.replace", "population.mix",
		"transmission.sentences", "transmission.noise",
	}
	// irrelevantKeys change neither how agents live, nor what a predicted measure means.
	irrelevantKeys = []string{
		"name", "description", "replicates", "measure_samples", "measure_agents", "probes",
		"cross_learnability", "theory", "published", "rank_by", "sweep",
	}
)

// refusalReasons has a better reason for some keys than that they are not listed.
var refusalReasons = map[string]string{
	"transmission.teachers":          "it gives each child one teacher",
	"transmission.produce":           "its children hear running speech",
	"meanings.frequencies":           "its agents speak for every meaning alike",
	"founders.min_count":             "its candidate languages keep their rare words",
	"population.learn_while_talking": "its agents do not change once they have learned",
	"transmission.from":              "it gives each child one teacher",
	"population.groups":              "it has everyone meet everyone",
	"population.contact":             "it has everyone meet everyone",
	"population.inherit_kind":        "it describes one kind of learner",
	"learners.*.sentences":           "it takes every child to hear transmission.sentences",
	"observed":                       "its founders all have one source",
	"evolve":                         "all its children learn alike",
	"schedule":                       "its settings hold in every generation",
	"population.network":             "it has everyone meet everyone",
}

// checkKeys returns a fault for each setting of a condition that the theory does not describe.
func checkKeys(c plan.Condition) error {
	var faults []error
	refuse := func(key, reason string) {
		faults = append(faults, c.Point.Blame(key, "the theory cannot be applied: %s", reason))
	}
	for _, key := range unlistedChanges(c.Point.Settings, scenario.Defaults()) {
		refuse(refusalOf(key))
	}
	// Some keys are handled only in part.
	if c.Rules.Founders.Blank {
		refuse("founders.sentences", "it needs founders who start with a language")
	}
	if c.Rules.Closed() {
		refuse("population.replace", "it describes generations of children")
	}
	if !slices.Contains(c.Rules.Kinds, c.Rules.Size) {
		refuse("population.mix", "it describes one kind of learner")
	}
	if len(c.Rules.Space) > 0 && selects(c.Rules) {
		refuse("meanings", "its fitness comes from being accepted, and here fitness comes from being understood; "+
			"it needs population.selection: none")
	}
	return scenario.Faults(faults...)
}

// unlistedChanges returns the keys, in neither list, at which settings differ from defaults.
func unlistedChanges(settings, defaults any) []string {
	listed := slices.Concat(handledKeys, irrelevantKeys)
	return slices.DeleteFunc(plan.ChangedKeys(settings, defaults), func(key string) bool {
		return slices.ContainsFunc(listed, func(pattern string) bool { return covers(pattern, key) })
	})
}

// refusalOf returns the key to blame for an unlisted one, and the reason.
func refusalOf(key string) (blamed, reason string) {
	for pattern, reason := range refusalReasons {
		if covers(pattern, key) {
			return firstSteps(key, 1+strings.Count(pattern, ".")), reason
		}
	}
	return key, "it does not allow for this key"
}

func firstSteps(key string, count int) string {
	return strings.Join(strings.Split(key, ".")[:count], ".")
}

// covers reports whether a dotted key matches a pattern, or lies below one that does.
func covers(pattern, key string) bool {
	patternSteps := strings.Split(pattern, ".")
	steps := strings.Split(key, ".")
	matches := func(want, step string) bool { return want == "*" || want == step }
	return len(steps) >= len(patternSteps) && slices.EqualFunc(patternSteps, steps[:len(patternSteps)], matches)
}
