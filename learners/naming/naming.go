// Package naming has agents who agree on words by talking. It has two rules: the minimal naming game, in
// minimal.go, and Roth-Erev reinforcement, in reinforcement.go. docs/learners/naming.md defines both.
package naming

import "patois/learners"

// The rules.
const (
	minimalRule  = "minimal"
	rothErevRule = "roth-erev"
)

// The plugin's own measures.
const (
	wordsMeasure       = "words"
	convertedMeasure   = "converted"
	informationMeasure = "information"
	poolingMeasure     = "pooling"
)

// Plugin is the naming learner.
var Plugin = learners.Define(learners.Info{
	Name:        "naming",
	Summary:     "Agrees on words by talking: the minimal naming game, or Roth-Erev reinforcement.",
	Version:     "1",
	SharesPools: true,
	Abilities: []learners.Ability{
		learners.Meanings, learners.Interpret, learners.Produce,
		learners.Describe, learners.Restore, learners.Name, learners.Update,
	},
	Measures: []string{wordsMeasure, convertedMeasure, informationMeasure, poolingMeasure},
	Scales:   map[string]learners.Scale{informationMeasure: {Unit: "bits", Better: learners.Higher}},
}, Params{Rule: minimalRule}, open)

// Params are the plugin's parameters.
type Params struct {
	Rule      string `json:"rule" jsonschema:"enum=minimal,enum=roth-erev" jsonschema_description:"How an exchange changes an agent. roth-erev needs a space of meanings."`
	Committed bool   `json:"committed" jsonschema_description:"No exchange changes the agent. With a word, nor does what it hears as a child."`

	Word          *string  `json:"word,omitempty" jsonschema_description:"For minimal, without meanings: a word that the agent is born with."`
	Signals       []string `json:"signals,omitempty" jsonschema:"minItems=1,maxItems=10000" jsonschema_description:"For roth-erev: the forms that can be said. Left out, the founders' tokens or, with none, one for each meaning: s0, s1 and so on."`
	InitialWeight *float64 `json:"initial_weight,omitempty" jsonschema:"minimum=1e-9,maximum=1e9" jsonschema_description:"For roth-erev: the weight that every choice starts with. A success adds 1. Left out, 1."`
}

func open(p Params, setup learners.Setup) (learners.Learner, error) {
	for _, param := range []struct {
		name, rule string
		given      bool
	}{
		{"word", minimalRule, p.Word != nil},
		{"signals", rothErevRule, p.Signals != nil},
		{"initial_weight", rothErevRule, p.InitialWeight != nil},
	} {
		if param.given && param.rule != p.Rule {
			return nil, learners.BadParam(param.name, "applies to the rule %s, not to %s", param.rule, p.Rule)
		}
	}
	switch p.Rule {
	case minimalRule:
		return newMinimal(p, setup)
	case rothErevRule:
		return newReinforcement(p, setup)
	}
	return nil, learners.BadParam("rule", "there is no rule %q", p.Rule)
}

// Lacks returns the abilities and measures that the parameters take away.
func (p Params) Lacks() []learners.Ability {
	var lacks []learners.Ability
	for _, row := range []struct {
		ability learners.Ability
		kept    bool
	}{
		{learners.Update, !p.Committed},
		{learners.MeasureAbility(wordsMeasure), p.Rule == minimalRule},
		{learners.MeasureAbility(convertedMeasure), p.Word != nil && !p.Committed},
		{learners.MeasureAbility(informationMeasure), p.Rule == rothErevRule},
		{learners.MeasureAbility(poolingMeasure), p.Rule == rothErevRule},
	} {
		if !row.kept {
			lacks = append(lacks, row.ability)
		}
	}
	return lacks
}
