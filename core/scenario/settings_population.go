package scenario

import (
	"encoding/json"

	"github.com/invopop/jsonschema"
)

// Population says who lives and talks.
type Population struct {
	Size              int              `json:"size" jsonschema:"minimum=1,maximum=10000000" jsonschema_description:"Agents. 1 makes a chain."`
	Interactions      int              `json:"interactions" jsonschema:"minimum=0,maximum=100000" jsonschema_description:"Times that each agent speaks in a generation."`
	LearnWhileTalking bool             `json:"learn_while_talking,omitempty" jsonschema_description:"Agents change with every exchange. It needs a learner with the ability update."`
	Selection         string           `json:"selection" jsonschema:"enum=proportional,enum=none" jsonschema_description:"How parents are drawn."`
	BackgroundFitness float64          `json:"background_fitness" jsonschema:"minimum=0,maximum=1000000000" jsonschema_description:"Fitness that does not come from being understood."`
	Replace           *int             `json:"replace,omitempty" jsonschema:"minimum=0,maximum=10000000" jsonschema_description:"Agents replaced in a generation. Left out: all. 0 makes a closed group."`
	Network           *Network         `json:"network,omitempty" jsonschema_description:"Who talks to and learns from whom. Left out: everyone."`
	Mix               map[string]Share `json:"mix,omitempty" jsonschema_description:"Each learner's share of the founders of one population. One may be rest."`
	InheritKind       bool             `json:"inherit_kind" jsonschema_description:"Whether a child is of its parent's kind. If not, the mix holds in every generation."`
	Groups            map[string]Group `json:"groups,omitempty" jsonschema_description:"Parts of the population, each with its own size and columns."`
	Contact           float64          `json:"contact,omitempty" jsonschema:"minimum=0,maximum=1" jsonschema_description:"The chance that a hearer or a teacher is of another group."`
}

// A Share is a number, or "rest": what the other shares leave.
type Share struct {
	Value float64
	Rest  bool
}

// UnmarshalJSON reads a number or "rest".
func (s *Share) UnmarshalJSON(data []byte) error {
	s.Rest = string(data) == `"rest"`
	return unmarshalOrWord(data, &s.Value, "rest", 0)
}

// JSONSchema allows a number or "rest".
func (Share) JSONSchema() *jsonschema.Schema {
	return orWord(&jsonschema.Schema{Type: "number"}, "rest")
}

// Transmission says what a child hears.
type Transmission struct {
	Sentences int      `json:"sentences" jsonschema:"minimum=0,maximum=10000000" jsonschema_description:"Sentences that a child hears."`
	From      string   `json:"from" jsonschema:"enum=parent,enum=transcript,enum=source" jsonschema_description:"Whether a child hears fresh speech, what was said in the last generation, or the founders' source."`
	Teachers  Teachers `json:"teachers" jsonschema_description:"How many agents a child hears, or all."`
	Noise     float64  `json:"noise" jsonschema:"minimum=0,maximum=1" jsonschema_description:"The chance that a sentence is heard with one token edited."`

	Produce    Produce `json:"produce,omitempty" jsonschema_description:"As in a lab, each agent produces a set, which its child hears: that many forms, or one for every_meaning."`
	Distinct   *bool   `json:"distinct,omitempty" jsonschema_description:"Whether the forms of a set of some number must all differ. Left out: they must."`
	Bottleneck int     `json:"bottleneck,omitempty" jsonschema:"minimum=1,maximum=10000000" jsonschema_description:"Items of the set that a child hears, drawn without replacement. Left out: all."`
	Filter     string  `json:"filter,omitempty" jsonschema:"enum=none,enum=homonyms" jsonschema_description:"With homonyms, a child hears each form of the set with only one of its meanings."`
}

// Produce is a number of forms, or [EveryMeaning].
type Produce int

// EveryMeaning is written "every_meaning".
const EveryMeaning Produce = -1

// UnmarshalJSON reads a number or "every_meaning".
func (p *Produce) UnmarshalJSON(data []byte) error {
	return unmarshalOrWord(data, (*int)(p), "every_meaning", int(EveryMeaning))
}

// JSONSchema allows a number or "every_meaning".
func (Produce) JSONSchema() *jsonschema.Schema {
	return orWord(&jsonschema.Schema{Type: "integer", Minimum: "1", Maximum: "10000"}, "every_meaning")
}

// Teachers is a number, or [AllTeachers].
type Teachers int

// AllTeachers is written "all".
const AllTeachers Teachers = -1

// UnmarshalJSON reads a number or "all".
func (t *Teachers) UnmarshalJSON(data []byte) error {
	return unmarshalOrWord(data, (*int)(t), "all", int(AllTeachers))
}

// JSONSchema allows a number or "all".
func (Teachers) JSONSchema() *jsonschema.Schema {
	return orWord(&jsonschema.Schema{Type: "integer", Minimum: "1", Maximum: "100000"}, "all")
}

// orWord allows a word in place of what a schema allows.
func orWord(s *jsonschema.Schema, word string) *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{s, {Enum: []any{word}}}}
}

// unmarshalOrWord reads a value, or a word that stands for one.
func unmarshalOrWord[T any](data []byte, into *T, word string, standsFor T) error {
	if string(data) == `"`+word+`"` {
		*into = standsFor
		return nil
	}
	return json.Unmarshal(data, into)
}
