package scenario

import (
	"github.com/invopop/jsonschema"
)

// Meanings is every combination of one value for each feature.
type Meanings struct {
	Sizes       []int        `json:"sizes,omitempty" jsonschema:"minItems=1,maxItems=26,minimum=1,maximum=10000" jsonschema_description:"The number of values of each feature, which are then called a0, a1, …, b0, …"`
	Features    [][]string   `json:"features,omitempty" jsonschema:"minItems=1,maxItems=26" jsonschema_description:"The values of each feature."`
	Frequencies *Frequencies `json:"frequencies,omitempty" jsonschema_description:"How often each meaning is spoken for, the last feature changing fastest: a list of weights, or zipf. Left out: all alike."`
}

// Frequencies has a weight for each meaning. It is empty for "zipf".
type Frequencies []float64

// UnmarshalJSON reads a list or "zipf".
func (f *Frequencies) UnmarshalJSON(data []byte) error {
	return unmarshalOrWord(data, (*[]float64)(f), "zipf", []float64{})
}

// JSONSchema allows a list or "zipf".
func (Frequencies) JSONSchema() *jsonschema.Schema {
	weight := &jsonschema.Schema{Type: "number", ExclusiveMinimum: "0", Maximum: "1000000000000"}
	list := &jsonschema.Schema{Type: "array", Items: weight, MinItems: new(uint64(1))}
	return orWord(list, "zipf")
}
