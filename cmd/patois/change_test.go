package main

import (
	"bytes"
	"encoding/csv"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"patois/core/results"
)

const smallStudy = `
replicates: 2
generations: 3
measure_samples: 8
measure_agents: 4
transmission: {sentences: 12}
`

// A plainScenario has nine agents, and neither genes, groups nor a schedule. Its learner a has a
// parameter that could evolve.
type plainScenario struct{ text, param, values string }

var plainScenarios = map[string]plainScenario{
	"learners side by side": {`
founders: {grammar: a.cfg, holdout: 0.2}
learners: {a: {plugin: ngram}, b: {plugin: inducer}, c: {plugin: rote, sentences: 5}}
population: {size: 9, interactions: 2}
probes: {p: {accept: {grammar: a.cfg}}}
`, "order", "[1, 2, 3]"},
	"a mix that talks on a network": {`
founders: {random: {alphabet: [a, b], length: [1, 3]}}
learners: {a: {plugin: ngram}, b: {plugin: rote}}
population:
  size: 9
  interactions: 2
  replace: 4
  learn_while_talking: true
  mix: {a: 0.6, b: 0.4}
  network: {small_world: {degree: 2, rewire: 0.3}}
`, "order", "[1, 2, 3]"},
	"meanings": {`
meanings: {sizes: [2, 2]}
founders: {random: {alphabet: [a, b], length: [1, 3]}}
learners: {a: {plugin: srn, params: {hidden: 4, epochs: 1}}, b: {plugin: kirby}}
population: {size: 9, interactions: 2}
`, "hidden", "[3, 4]"},
	"founders from a state": {`
founders: {state: any}
learners: {a: {plugin: finite-ug, params: {family: {symmetric: {grammars: 3, similarity: 0.5}}}}}
population: {size: 9, interactions: 2}
`, "algorithm", "[batch, memoryless]"},
}

const nounsAndVerbs = "S -> N V | N V N\nN -> 'dogs' | 'cats' | 'birds'\nV -> 'see' | 'like'\n"

// rowsOf runs the workspace's scenario with some overrides, and returns each row of generations.csv by column.
func (s workspace) rowsOf(out string, overrides ...string) []map[string]string {
	s.Helper()
	arguments := []string{"--out", out}
	for _, override := range overrides {
		arguments = append(arguments, "--set", override)
	}
	s.start(arguments...).finish()
	table, err := csv.NewReader(bytes.NewReader(s.read(out, results.GenerationsFile))).ReadAll()
	if err != nil {
		s.Fatal(err)
	}
	var rows []map[string]string
	for _, cells := range table[1:] {
		row := map[string]string{}
		for i, name := range table[0] {
			row[name] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// differences lists the cells of the plain rows that other rows lack, in the generations before some end.
func differences(plain, other []map[string]string, end int) []string {
	if len(plain) != len(other) {
		return []string{"the number of rows"}
	}
	var found []string
	for i, row := range plain {
		generation, _ := strconv.Atoi(row["generation"])
		for name, cell := range row {
			if generation < end && name != "learner" && other[i][name] != cell {
				found = append(found, name+" in generation "+row["generation"]+" of "+row["learner"])
			}
		}
	}
	slices.Sort(found)
	return found
}

func TestWhatNeverChangesLeavesThePlainRuns(t *testing.T) {
	for name, plain := range plainScenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := workspace{t, t.TempDir()}
			s.write("a.cfg", nounsAndVerbs)
			s.write("sweep.yaml", smallStudy+plain.text)
			want := s.rowsOf("plain")
			got := s.rowsOf("unchanging",
				"evolve.g={key: learners.a.params."+plain.param+", values: "+plain.values+", mutation: 0}",
				"evolve.h={key: transmission.sentences, values: [3, 12, 40], mutation: 0}",
				"population.groups={all: {size: 9}}",
				"schedule={1: {}}")
			found := differences(want, got, 4)
			if found != nil {
				t.Errorf("they differ in %s", strings.Join(found, ", "))
			}
		})
	}
}

func TestALaterEntryLeavesTheEarlierRows(t *testing.T) {
	s := workspace{t, t.TempDir()}
	s.write("a.cfg", nounsAndVerbs)
	s.write("sweep.yaml", smallStudy+`
founders: {grammar: a.cfg}
learners: {a: {plugin: ngram}, b: {plugin: rote}}
population:
  interactions: 2
  replace: 5
  contact: 0.2
  mix: {a: 0.6, b: 0.4}
  groups: {north: {size: 5}, south: {size: 5}}
evolve: {order: {key: learners.a.params.order, values: [1, 2, 3], mutation: 0.5}}
schedule: {1: {transmission.noise: 0.1}}
`)
	want := s.rowsOf("plain")
	for name, edits := range map[string][]string{
		"size": {"schedule.3={population.groups.north.size: 12, population.groups.south.size: 3}"},
		"mix": {
			"learners.new={plugin: inducer}",
			"schedule.3={population.mix: {new: 0.6, a: 0.4}, population.inherit_kind: false}",
		},
		"network": {"schedule.3={population.network: {ring: {degree: 2}}}"},
		"talk":    {"schedule.3={population.learn_while_talking: true, transmission.from: transcript}"},
		"lessons": {"schedule.3={transmission.sentences: 200, learners.b.sentences: 1, transmission.teachers: all}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := workspace{t, s.dir}.rowsOf(name, edits...)
			found := differences(want, got, 3)
			if found != nil {
				t.Errorf("they differ in %s", strings.Join(found, ", "))
			}
			if differences(want, got, 4) == nil {
				t.Error("the entry changed nothing")
			}
		})
	}
}

// changingFile has inheritance, groups, fixed kinds, a schedule and talk.
const changingFile = `
replicates: 2
generations: 12
measure_samples: 5
measure_agents: 2
founders: {random: {alphabet: [a, b, c], length: [1, 3]}}
learners: {child: {plugin: ngram}, adult: {plugin: rote, sentences: 3}}
population:
  interactions: 2
  learn_while_talking: true
  replace: 6
  inherit_kind: false
  mix: {child: 0.7, adult: rest}
  groups: {north: {size: 6}, south: {size: 4}}
transmission: {sentences: 10}
evolve:
  order: {key: learners.child.params.order, values: [1, 2, 3], mutation: 0.5}
  patience: {key: transmission.sentences, values: [5, 10, 15], mutation: 0.5, costs: [0, 0.1, 0.2]}
schedule:
  2: {population.contact: 0.4, transmission.from: transcript}
  4: {population.groups.north.size: 3, population.groups.south.size: 9}
  6: {population.learn_while_talking: false, population.mix: {child: 0.4, adult: 0.6}}
  9: {population.groups.north.size: 8, population.learn_while_talking: true}
`

func TestAKilledRunOfAChangingPopulationCarriesOn(t *testing.T) {
	t.Parallel()
	s := workspace{t, t.TempDir()}
	s.write("sweep.yaml", changingFile)
	s.start("--out=calm").finish()

	command := []string{"--out=killed", "--checkpoint=1ns"}
	c := s.start(command...)
	for !s.hasBegun("killed") {
		time.Sleep(5 * time.Millisecond)
	}
	_ = c.Process.Kill() // it may have finished
	_ = c.Wait()
	s.start(command...).finish()
	s.sameTables("calm", "killed")
}

// hasBegun reports whether the first condition of a folder has a run that is done or checkpointed.
func (s workspace) hasBegun(out string) bool {
	folder, err := results.Open(filepath.Join(s.dir, out))
	if err != nil {
		return false // it is not yet claimed
	}
	defer folder.Close()
	return folder.HasBegun(folder.Conditions[0].Experiment)
}
