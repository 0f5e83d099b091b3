package theory

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"patois/core/scenario"
	"patois/internal/testkit"
)

// laterSettings are those of a release that has added keys, at the top and within each kind of mapping.
type laterSettings struct {
	scenario.Settings
	Schedule   map[string]int          `json:"schedule,omitempty"`
	Mutation   float64                 `json:"mutation,omitempty"`
	Population laterPopulation         `json:"population"`
	Learners   map[string]laterLearner `json:"learners,omitempty"`
}

type laterPopulation struct {
	scenario.Population
	Contact float64   `json:"contact"`
	Groups  *struct{} `json:"groups,omitempty"`
}

type laterLearner struct {
	scenario.Learner
	Lifespan int `json:"lifespan,omitempty"`
}

func TestAKeyIsRefusedUntilItIsListed(t *testing.T) {
	defaults := laterSettings{Settings: scenario.Defaults(), Mutation: .01}
	defaults.Population = laterPopulation{Population: scenario.Defaults().Population, Contact: .5}
	for given, want := range map[string]string{
		`{"mutation": 0.01, "population": {"contact": 0.5}}`:                      "",
		`{"seed": 2, "population": {"size": 9}, "probes": {"p": {"prefer": {}}}}`: "",
		`{"learners": {"a": {"plugin": "p", "params": {"any": 1}}}}`:              "",
		`{"schedule": {"50": 1}}`:                                                 "schedule.50",
		`{"mutation": 0}`:                                                         "mutation",
		`{"population": {"size": 9, "contact": 0.1}}`:                             "population.contact",
		`{"population": {"groups": {}}}`:                                          "population.groups",
		`{"learners": {"a": {"plugin": "p", "lifespan": 3}}}`:                     "learners.a.lifespan",
		`{"transmission": {"teachers": "all"}}`:                                   "transmission.teachers",
	} {
		settings := defaults
		if err := json.Unmarshal([]byte(given), &settings); err != nil {
			t.Fatal(err)
		}
		got := strings.Join(unlistedChanges(settings, defaults), " ")
		if got != want {
			t.Errorf("%s: refused %q, want %q", given, got, want)
		}
	}
}

// A key that is listed but gone would let a later key of the same name pass unchecked.
func TestEveryListedKeyExists(t *testing.T) {
	for _, key := range slices.Concat(handledKeys, irrelevantKeys) {
		schema := testkit.Must(scenario.SchemaWith(nil))
		for step := range strings.SplitSeq(key, ".") {
			properties, _ := schema["properties"].(map[string]any)
			next := properties[step]
			if step == "*" {
				next = schema["additionalProperties"]
			}
			schema, _ = next.(map[string]any)
		}
		if schema == nil {
			t.Errorf("a scenario has no key %s", key)
		}
	}
}
