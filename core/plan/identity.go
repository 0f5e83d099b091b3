package plan

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"patois/agents"
	"patois/core/record"
	"patois/core/scenario"
)

// ModelVersion rises whenever a change to the population, or to the default of a key that is in a
// run's identity, would change how agents live. Stored runs are then not mixed with new ones.
const ModelVersion = 2

// notInIdentity lists the keys that do not decide how agents live, or that the identity holds in another
// way: as its kinds, or as what was read from a file. Any other key is part of it whenever it is not at
// its default.
var notInIdentity = slices.Concat([]string{
	"name", "description", "replicates", "generations", "theory", "published", "sweep", "rank_by",
	"record_every", "measures", "measure_samples", "measure_agents", "probes", "cross_learnability",
	"learners", "population.mix", "founders.test", "evolve", "schedule",
}, readingKeys("founders"), readingKeys("observed"), readingKeys("population.network"))

// readingKeys returns the dotted keys of a section that only say how its files are read.
func readingKeys(section string) []string {
	var keys []string
	for _, key := range slices.Concat(layoutKeys, splittingKeys) {
		keys = append(keys, section+"."+key)
	}
	return keys
}

// A kindIdentity is a learner as an identity holds it, without its name.
type kindIdentity struct {
	Fingerprint string         `json:"fingerprint"`
	Params      map[string]any `json:"params,omitempty"`
	Founders    int            `json:"founders"`
	InGroups    []int          `json:"in_groups,omitempty"`
	Sentences   *int           `json:"sentences,omitempty"`
	// Recorded is, for an inexact learner, a hash of all that is recorded. A replay could add nothing to its runs.
	Recorded string `json:"recorded,omitempty"`
}

// identityOf returns all that decides how an experiment's agents live, in a normal form: the settings
// that are not at their default, the kinds that reside, their genes, and the hash of each file that they read.
func identityOf(
	shared *sharedSettings, e *Experiment, genes []geneIdentity, files fileHashes, forFit bool,
) json.RawMessage {
	identity := periodIdentity(e, shared.point, &e.Rules.Period, files)
	identity["model"] = ModelVersion
	if forFit { // its runs keep scores, which no other run has
		identity["fit"] = true
	}
	if genes != nil {
		identity["evolve"] = genes
	}
	for i, change := range shared.point.Changes {
		later := periodIdentity(e, change.Point, &e.Rules.Schedule[i], shared.laterFiles[i])
		identity["schedule."+strconv.Itoa(change.Generation)] = later
	}
	return record.MustMarshal(identity)
}

// periodIdentity returns the part of an identity that a schedule can change.
func periodIdentity(e *Experiment, point scenario.Point, period *agents.Period, files fileHashes) map[string]any {
	var kinds []kindIdentity
	for i, kind := range e.Residents() {
		one := kindIdentity{
			Fingerprint: kind.Fingerprint,
			Params:      kind.params,
			Founders:    period.Kinds[i],
			Sentences:   point.Learners[kind.Label].Sentences,
		}
		if kind.Inexact {
			one.Recorded = keyOf(&e.Experiment)
		}
		for _, group := range period.Groups {
			one.InGroups = append(one.InGroups, group.Kinds[i])
		}
		kinds = append(kinds, one)
	}
	identity := map[string]any{"kinds": kinds}
	if len(files) > 0 {
		identity["files"] = files
	}
	ignored := slices.Clone(notInIdentity)
	for _, group := range point.Groups {
		section := "population.groups." + group.Name
		ignored = append(ignored, section+".mix")
		ignored = append(ignored, readingKeys(section+".founders")...)
		if period.From > 0 {
			ignored = append(ignored, section+".founders")
		}
	}
	if period.From > 0 {
		ignored = append(ignored, "founders")
	}
	for key, value := range changedSettings(point).withoutFiles(files).without(ignored) {
		identity[key] = value
	}
	return identity
}

// keyOf names an experiment's stored runs by its identity and all that it records, but for names.
func keyOf(e *record.Experiment) string {
	recordEvery := min(e.RecordEvery, max(1, e.Generations)) // any more gives the same rows
	parts := []any{e.IdentityKey, e.Generations, recordEvery, e.CurveAgents}
	for _, column := range e.Columns {
		parts = append(parts, column.Definition, column.Generations)
	}
	return record.Hash(parts)
}

// changedSettings returns those of a point that are not at their default, whether that is a fixed
// value or follows from another key.
func changedSettings(point scenario.Point) flatSettings {
	defaults := flatten("", scenario.Defaults())
	defaults["founders.draw"] = json.RawMessage(`"with_replacement"`)
	defaults["founders.min_count"] = json.RawMessage(`1`)
	defaults["population.replace"] = json.RawMessage(strconv.Itoa(point.Population.Size))
	defaults["transmission.distinct"] = json.RawMessage(strconv.FormatBool(point.Transmission.Produce > 0))
	defaults["transmission.filter"] = json.RawMessage(`"none"`)
	if point.Founders.Corpus == nil && !anyHasOwnSentences(point) && !producesSets(point) {
		defaults["founders.sentences"] = json.RawMessage(strconv.Itoa(point.Transmission.Sentences))
	}
	return flatten("", point.Settings).changedFrom(defaults)
}

func anyHasOwnSentences(point scenario.Point) bool {
	hasOwn := func(learner scenario.Learner) bool { return learner.Sentences != nil }
	return slices.ContainsFunc(slices.Collect(maps.Values(point.Learners)), hasOwn)
}
