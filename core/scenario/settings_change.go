package scenario

// A Group is a part of a population.
type Group struct {
	Size     int              `json:"size" jsonschema:"required,minimum=1,maximum=10000000" jsonschema_description:"Its agents."`
	Founders *Founders        `json:"founders,omitempty" jsonschema_description:"Where its founders come from. Left out: the scenario's founders."`
	Mix      map[string]Share `json:"mix,omitempty" jsonschema_description:"Each learner's share of it. Left out: population.mix."`
}

// An Inherited is an entry of evolve, as it is written. A [Gene] has it checked.
type Inherited struct {
	Key      string  `json:"key" jsonschema:"required,minLength=1" jsonschema_description:"transmission.sentences, learners.NAME.sentences or learners.NAME.params.PARAM."`
	Values   any     `json:"values" jsonschema:"required" jsonschema_description:"A list, or a range as in a sweep. A mutation moves one step along it."`
	Start    any     `json:"start,omitempty" jsonschema_description:"The founders' value. Left out: the one that the key has."`
	Mutation float64 `json:"mutation" jsonschema:"required,minimum=0,maximum=1" jsonschema_description:"The chance that a child moves one step from its parent's value, up or down."`
	Costs    any     `json:"costs,omitempty" jsonschema_description:"The share of its fitness that each value costs an agent: a list, or a range."`
}
