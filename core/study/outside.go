package study

import (
	"slices"

	"patois/core/plan"
	"patois/core/record"
	"patois/core/results"
	"patois/learners"
	"patois/learners/language"
	"patois/plugins/check"
)

// An outsidePlugin is one that is not built in, and so is checked before its results are trusted. It
// lists its uses, of which there is at least one.
type outsidePlugin []use

// A use is one kind of one experiment.
type use struct {
	experiment *plan.Experiment
	number     int
	plan.Kind
}

// usesOf returns the kinds of a plan's experiments, in order.
func usesOf(p *plan.Plan) []use {
	var uses []use
	for _, e := range p.Experiments {
		for number, kind := range e.Kinds {
			uses = append(uses, use{e, number, kind})
		}
	}
	return uses
}

// outsidePlugins returns one for each learner of the scenario.
func outsidePlugins(p *plan.Plan) []outsidePlugin {
	type learner struct{ label, fingerprint string }
	var plugins []outsidePlugin
	places := map[learner]int{}
	for _, u := range usesOf(p) {
		if u.BuiltIn {
			continue
		}
		l := learner{u.Label, u.Fingerprint}
		if _, listed := places[l]; !listed {
			places[l] = len(plugins)
			plugins = append(plugins, nil)
		}
		place := places[l]
		plugins[place] = append(plugins[place], u)
	}
	return plugins
}

// firstToTry returns the first use in which a parameter evolves, or else the first of all.
func (p outsidePlugin) firstToTry() use {
	evolving := slices.IndexFunc(p, func(u use) bool { return len(u.Mutants) > 0 })
	return p[max(0, evolving)]
}

// hasResultsIn reports whether a folder has a run of the plugin that is done or checkpointed, or a prediction.
func (p outsidePlugin) hasResultsIn(folder *results.Folder) bool {
	for _, u := range p {
		if folder.HasBegun(&u.experiment.Experiment) {
			return true
		}
	}
	curves, _ := folder.Prediction() // one that cannot be read is not reused
	return curves != nil
}

// tried returns the use whose behaviour a manifest has, if there is one.
func (p outsidePlugin) tried(m *record.Manifest) (use, bool) {
	for _, u := range p {
		if m.Behaviours[u.key()] != "" {
			return u, true
		}
	}
	return use{}, false
}

// key names the use in a manifest.
func (u use) key() string { return record.Hash([]string{u.experiment.IdentityKey, u.ID}) }

// sample returns the kind's setup, and a little of what the founders of the first replicate hear.
func (u use) sample() (check.Sample, error) {
	const sentences = 200
	e, err := u.experiment.InReplicate(0)
	if err != nil {
		return check.Sample{}, err
	}
	sample := check.Sample{Setup: e.Kinds[u.number].Setup, Mutants: u.Mutants, Blank: e.Rules.Founders.Blank}
	source := e.Rules.SourcesOf(0)[0]
	if source != nil {
		sample.Heard, err = language.Draw(source, sentences, 0)
	}
	return sample, err
}

// A Subject is a learner of a scenario, ready for the conformance suite.
type Subject struct {
	Label  string
	Spec   learners.Spec
	Launch learners.Launcher
	Sample check.Sample
}

// Subjects returns each of the study's learners, as it first occurs. It leaves out the built-in ones,
// unless there is no other.
func (s *Study) Subjects() ([]Subject, error) {
	onlyBuiltIn := len(outsidePlugins(s.Plan)) == 0
	var subjects []Subject
	listed := map[string]bool{}
	for _, u := range usesOf(s.Plan) {
		if listed[u.Label] || u.BuiltIn && !onlyBuiltIn {
			continue
		}
		listed[u.Label] = true
		sample, err := u.sample()
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, Subject{u.Label, u.Spec, s.launch, sample})
	}
	return subjects, nil
}
