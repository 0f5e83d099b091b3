package plan

import (
	"cmp"
	"encoding/json"
	"slices"

	"patois/agents"
	"patois/agents/probe"
	"patois/core/scenario"
	"patois/learners"
)

// maxMeasured bounds the utterances that one measure holds at once.
const maxMeasured = 10_000_000

// A world is what all the learners of a point share.
type world struct {
	agents.Rules
	setup  learners.Setup
	probes []probe.Probe
	files  map[string]string
	// id is the same for worlds that have the same setup.
	id string
}

func (p *planner) world(point scenario.Point) (w world, faults []error) {
	population, transmission := point.Population, point.Transmission
	w.files, w.id = map[string]string{}, idOf(point.Founders.Text, point.Founders.Random, point.Founders.State, point.Meanings)
	w.Rules = agents.Rules{
		Seed: point.Seed, Size: population.Size, Replace: population.Size, Interactions: population.Interactions,
		Selection: population.Selection == "proportional", BackgroundFitness: population.BackgroundFitness,
		Sentences: transmission.Sentences, Teachers: int(transmission.Teachers), Noise: transmission.Noise,
	}
	if transmission.Teachers == scenario.AllTeachers {
		w.Teachers = agents.Everyone
	}
	if population.Replace != nil {
		w.Replace = *population.Replace
	}
	fail := func(err error) {
		if err != nil {
			faults = append(faults, err)
		}
	}
	if w.Replace > w.Size {
		fail(point.Blame("population.replace", "%d is more than the %d agents", w.Replace, w.Size))
	}
	if min(point.MeasureAgents, w.Size)*point.MeasureSamples > maxMeasured {
		fail(point.Blame("measure_samples", "times measure_agents, it is past the limit of %d", maxMeasured))
	}

	start, originErr := once(p.inputs, w.id, w.files, func(used map[string]string) (origins, error) {
		o, err := readOrigins(reading{p.inputs, point, "founders", used})
		if err == nil && o.source != nil && point.Founders.Random == nil {
			p.Sources = append(p.Sources, describeSource(point.Founders.Text, o))
		}
		return o, err
	})
	var err error
	if fail(originErr); originErr == nil {
		w.setup, w.Space, w.Tokens = start.Setup, start.Meanings, start.Tokens
		w.Founders, err = founders(point, start)
		fail(err)
	}
	w.Network, err = once(p.inputs, idOf(population.Network, w.Size), w.files, func(used map[string]string) (agents.Network, error) {
		return readNetwork(reading{p.inputs, point, "population.network", used})
	})
	fail(err)
	if w.setup.Tokens == nil && point.Founders.State == nil {
		return w, append(faults, cmp.Or(originErr, point.Blame("founders", "their language has no tokens")))
	}
	for _, name := range point.Order("probes") {
		settings := point.Probes[name]
		task, err := once(p.inputs, idOf(name, settings, point.Seed, w.id), w.files, func(used map[string]string) (probe.Task, error) {
			return readTask(reading{p.inputs, point, "probes." + name, used}, settings, w.setup)
		})
		if fail(err); slices.ContainsFunc(settings.Generations, func(g int) bool { return g > point.Generations }) {
			fail(point.Blame("probes."+name+".generations", "the run ends at generation %d", point.Generations))
		}
		w.probes = append(w.probes, probe.Probe{Name: name, Task: task, Generations: settings.Generations})
	}
	return w, faults
}

func idOf(values ...any) string {
	data, _ := json.Marshal(values) // settings came from JSON, so they go back
	return string(data)
}
