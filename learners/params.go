package learners

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/invopop/jsonschema"
)

// SchemaOf returns the JSON Schema of a struct, with its fields' values as the defaults.
func SchemaOf(defaults any) json.RawMessage {
	reflector := jsonschema.Reflector{Anonymous: true, DoNotReference: true, RequiredFromJSONSchemaTags: true}
	schema := reflector.Reflect(defaults)
	for name, value := range fieldsOf(defaults) {
		property, ok := schema.Properties.Get(name)
		if ok && string(value) != "null" {
			property.Default = value
		}
	}
	return mustMarshal(schema)
}

// decodeParams replaces each default that is given, whole: a list or a map is not merged with its default.
func decodeParams[P any](defaults P, given json.RawMessage) (P, error) {
	var params P
	fields := fieldsOf(defaults)
	if len(given) > 0 {
		var overrides map[string]json.RawMessage
		if err := json.Unmarshal(given, &overrides); err != nil {
			return params, err
		}
		maps.Copy(fields, overrides)
	}
	decoder := json.NewDecoder(bytes.NewReader(mustMarshal(fields)))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&params)
	return params, err
}

// fieldsOf returns the JSON of each field of a struct, by its JSON name.
func fieldsOf(value any) map[string]json.RawMessage {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(mustMarshal(value), &fields); err != nil {
		panic(fmt.Sprintf("parameters must be a struct, not %T", value))
	}
	return fields
}

// mustMarshal panics only on a type that JSON cannot hold, which is the author's mistake.
func mustMarshal(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// ValueOr returns the value of an optional parameter, or otherwise if it was left out.
func ValueOr[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

// A ParamError names the parameter at fault, so that the user is shown its line.
type ParamError struct {
	// Param is a path below params, such as "family.symmetric.grammars". It is empty where a plugin
	// refuses to open, and names no parameter.
	Param  string
	Reason string
}

func (e *ParamError) Error() string {
	if e.Param == "" {
		return e.Reason
	}
	return e.Param + ": " + e.Reason
}

// BadParam returns a [ParamError].
func BadParam(param, format string, args ...any) error {
	return &ParamError{param, fmt.Sprintf(format, args...)}
}
