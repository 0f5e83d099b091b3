package scenario

import (
	"encoding/json"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"patois/learners"
	"patois/learners/ngram"
)

// newEditor returns a function that checks a file as an editor does: it types values as YAML does, and then
// applies the schema.
func newEditor(t *testing.T) func(text string) error {
	written, err := SchemaWith([]learners.Definition{ngram.Plugin})
	if err != nil {
		t.Fatal(err)
	}
	var document schema
	if err := copyJSON(written, &document); err != nil {
		t.Fatal(err)
	}
	checker, err := newValidator(document)
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) error {
		var data any
		if err := yaml.Load([]byte(text), &data); err != nil {
			t.Fatal(err)
		}
		return checker.compiled.Validate(data)
	}
}

func TestTheEditorAndPatoisAcceptTheSameFiles(t *testing.T) {
	const founders = "founders: {corpus: c}\n"
	const learner = "learners: {n: {plugin: ngram}}\n"
	const both = founders + learner
	editor := newEditor(t)
	for text, valid := range map[string]bool{
		founders + "learners: {n: {plugin: ngram, limits: {idle: 0}}}":                                      true,
		founders + "learners: {n: {plugin: ngram, params: {order: '3'}}}":                                   true,
		founders + "learners: {n: {plugin: ngram, params: }}":                                               true,
		founders + "learners: {n: {plugin: ngram, params: {ordre: 3}}}":                                     false,
		founders + "learners: {a.b: {plugin: ngram}}":                                                       false,
		founders + "learners: {n: {}}":                                                                      false,
		founders + "learners: {}":                                                                           false,
		learner + "founders: {random: {alphabet: [0, 1, true, ~], length: [1, 2]}}":                         true,
		learner + "founders: {state: 0}":                                                                    true,
		learner + "founders: {corpus: }":                                                                    false,
		learner + "sweep: {founders.corpus: [a, 1]}":                                                        true,
		learner + "population: {groups: {a: {size: 2, founders: {state: 0}}}}":                              true,
		both + "population:\ntheory: yes\nsweep:":                                                           true,
		both + "population: {network: {ring: }}":                                                            false,
		both + "sweep: {population.network.ring.degree: [2, '1_000'], learners.n.params.order: [2]}":        true,
		both + "sweep: {seed: {from: 1, to: 3, step: 1}, together: [{generations: 1, population.size: 2}]}": true,
		both + "sweep: {seed: {from: 1}}":                                                                   false,
		both + "schedule: {'2': {population.size: 3, transmission: {noise: 0.1}, learners.n.sentences: 3}}": true,
		both + "schedule: {'2': {population.network.ring.degree: 2, transmission.noise: }}":                 true,
		both + "schedule: {'2': {population.sise: 3}}":                                                      false,
		both + "schedule: {'2': {population.size: 0}}":                                                      false,
		both + "schedule: {'2': {seed: 3}}":                                                                 false,
		both + "evolve: {g: {key: learners.n.params.order, values: [2, 3], mutation: 0.1}}":                 true,
		both + "evolve: {g: {key: learners.n.params.order, values: [2, 3]}}":                                false,
		both + "sweep: {seed: 3}":                                                                           false,
		both + "sweep: {seed: []}":                                                                          false,
		both + "sweep: {sede: [1]}":                                                                         false,
		both + "sweep: {population.size: [0]}":                                                              false,
		both + "sweep: {replicates: [1]}":                                                                   false,
		both + "sweep: {learners.n.plugin: [rote]}":                                                         false,
		both + "sweep: {together: [{seed: x}]}":                                                             false,
	} {
		_, err := loadWith(string(ngram.Plugin.Schema()), text)
		if (err == nil) != valid {
			t.Errorf("Patois says %v of\n%s", err, text)
		}
		err = editor(text)
		if (err == nil) != valid {
			t.Errorf("the editor says %v of\n%s", err, text)
		}
	}
}

// pathsIn lists the steps to every key below s. Any name is "x".
func pathsIn(s schema) [][]string {
	var paths [][]string
	for key, child := range s.children() {
		if key == anyStep {
			key = "x"
		}
		paths = append(paths, []string{key})
		for _, below := range pathsIn(child) {
			paths = append(paths, append([]string{key}, below...))
		}
	}
	return paths
}

func TestTheEditorAndPatoisAcceptTheSameValuesOfEveryKey(t *testing.T) {
	settings, err := schemaOf(Defaults())
	if err != nil {
		t.Fatal(err)
	}
	editor := newEditor(t)
	for _, path := range pathsIn(settings) {
		if path[0] == "sweep" {
			continue
		}
		keySchema := settings.at(path)
		patois, err := newValidator(keySchema)
		if err != nil {
			t.Fatal(err)
		}
		for typed := range strings.SplitSeq("0;4;-1;.5;1e3;true;Off;all;a b;[];[2, 4];[a]", ";") {
			value, _ := parse("", typed, false)
			_, faults := patois.check(value)
			// With a sweep, the editor lets the file lack other keys.
			text := "{sweep: , " + strings.Join(path, ": {") + ": " + typed + strings.Repeat("}", len(path))
			err := editor(text)
			if (err == nil) != (faults == nil) {
				data, _ := json.Marshal(keySchema)
				t.Errorf("%s: Patois says %v, and the editor %v, with the schema %s", text, faults, err, data)
			}
		}
	}
}
