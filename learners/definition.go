package learners

import (
	"encoding/json"
	"fmt"
	"slices"

	"patois/learners/language"
)

// Info is what a plugin declares about itself.
type Info struct {
	Name    string
	Summary string
	// Version names the model. It changes whenever a result would.
	Version   string
	Abilities []Ability
	// Measures are the plugin's own columns of results; its speakers are a [Measurer].
	Measures []string
	// Scales gives the unit and direction of any of the Measures, by name.
	Scales map[string]Scale
	// Inexact admits that the same seed may give another speaker, or other digits, as on some GPUs.
	Inexact bool
	// SharesPools promises that speakers of its learners with different parameters can hear each other
	// within one process: it sets no [language.Utterance.Memo], or can tell whose one is. That makes
	// populations in which a parameter evolves faster.
	SharesPools bool
}

// A Scale says how to read a measure.
type Scale struct {
	// Unit is what the measure counts, such as "bits". It may be empty.
	Unit string
	// Better is [Higher], [Lower], or empty when neither is better.
	Better string
}

// The directions in which a measure may be better.
const (
	Higher = "higher"
	Lower  = "lower"
)

// Can reports whether the plugin declares an ability.
func (i Info) Can(ability Ability) bool { return slices.Contains(i.Abilities, ability) }

// Without returns the same declaration, less some abilities. A [MeasureAbility] takes away its measure.
func (i Info) Without(abilities ...Ability) Info {
	withdrawn := func(a Ability) bool { return slices.Contains(abilities, a) }
	i.Abilities = slices.DeleteFunc(slices.Clone(i.Abilities), withdrawn)
	lacked := func(measure string) bool { return withdrawn(MeasureAbility(measure)) }
	i.Measures = slices.DeleteFunc(slices.Clone(i.Measures), lacked)
	return i
}

// A Setup is all that a learner knows before it hears anything.
type Setup struct {
	// Params is a JSON object that fits the plugin's schema.
	Params json.RawMessage
	// Files holds the contents of each file that a parameter of format "file" names.
	Files map[string][]byte
	// Tokens and MeaningTokens are those of the founders' source, sorted. A scenario without
	// meanings has no MeaningTokens.
	Tokens, MeaningTokens []string
	// Meanings lists the meaning space, when the scenario declares one. Token i of a meaning is
	// its value for feature i.
	Meanings []language.Phrase
	// State is the text that founders are restored from, if they are. There are then no Tokens.
	State string
	// Cores, unless 0, is the most that the process should use. It must not affect a result.
	Cores int
	// Sibling, if set, is the learner of this plugin whose pool the new one will share. The two may share
	// whatever their parameters have in common.
	Sibling Learner
}

// A Definition is an algorithm, ready to be served as a plugin.
type Definition struct {
	Info
	// Schema returns the JSON Schema of the parameters, with their defaults and help.
	Schema func() json.RawMessage
	Open   func(Setup) (Learner, error)
}

// Define describes an algorithm whose parameters are the struct P. Its json tags name them, its
// jsonschema tags bound them, and its jsonschema_description tags explain them. A parameter that
// a scenario leaves out has its value in defaults.
func Define[P any](info Info, defaults P, open func(P, Setup) (Learner, error)) Definition {
	return Definition{
		Info:   info,
		Schema: func() json.RawMessage { return SchemaOf(defaults) },
		Open: func(setup Setup) (Learner, error) {
			params, err := decodeParams(defaults, setup.Params)
			if err != nil {
				return nil, fmt.Errorf("params: %w", err)
			}
			return open(params, setup)
		},
	}
}
