package scenario

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"go.yaml.in/yaml/v4"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A validator checks nodes against a schema, and explains each fault at its line.
type validator struct {
	schema   schema
	compiled *jsonschema.Schema
	// base is the path, within the file, of what it checks.
	base []string
}

func newValidator(s schema, base ...string) (*validator, error) {
	const name = "patois:scenario"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // a plugin's schema may not refer to files
	if err := compiler.AddResource(name, map[string]any(s)); err != nil {
		return nil, err
	}
	compiled, err := compiler.Compile(name)
	return &validator{schema: s, compiled: compiled, base: base}, err
}

// check returns root as JSON data, or its faults.
func (v *validator) check(root *node) (any, []error) {
	data := root.data(v.schema)
	err := v.compiled.Validate(data)
	failure, ok := errors.AsType[*jsonschema.ValidationError](err)
	if ok {
		return nil, v.explain(root, failure)
	}
	return data, nil
}

// explain turns a failure of the library into faults at their lines.
func (v *validator) explain(root *node, failure *jsonschema.ValidationError) []error {
	var faults []error
	path := failure.InstanceLocation
	at := root.nearest(path)
	prefix := v.prefix(path)
	switch fault := failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			faults = append(faults, v.explain(root, cause)...)
		}
		return faults
	case *kind.AdditionalProperties:
		for _, key := range fault.Properties {
			hint := Suggest(key, v.schema.at(path).keys())
			faults = append(faults, at.child(key).blame("%sunknown key %q%s", prefix, key, hint))
		}
		return faults
	case *kind.Required:
		return []error{at.blame("%smissing %s", prefix, strings.Join(fault.Missing, " and "))}
	case *kind.Enum:
		hint := Suggest(at.text, textsOf(fault.Want))
		return []error{at.blame("%s%s is not allowed%s", prefix, quote(at), hint)}
	}
	if at.empty() {
		return []error{at.blame("%sthe value is missing; it must be %s", prefix, requirement(failure))}
	}
	return []error{at.blame("%s%s must be %s", prefix, quote(at), requirement(failure))}
}

var typeNames = strings.NewReplacer(
	"integer", "a whole number", "number", "a number", "string", "text", "boolean", "true or false",
	"array", "a list, as in [a, b]", "object", "a mapping, as in {key: value}", "null", "null",
)

// requirement completes "it must be".
func requirement(failure *jsonschema.ValidationError) string {
	switch fault := failure.ErrorKind.(type) {
	case *kind.Type:
		return typeNames.Replace(strings.Join(fault.Want, " or "))
	case *kind.Enum:
		return strings.Join(textsOf(fault.Want), " or ")
	case *kind.Minimum:
		return "at least " + decimal(fault.Want)
	case *kind.Maximum:
		return "at most " + decimal(fault.Want)
	case *kind.ExclusiveMinimum:
		return "above " + decimal(fault.Want)
	case *kind.ExclusiveMaximum:
		return "below " + decimal(fault.Want)
	case *kind.MultipleOf:
		return "a multiple of " + decimal(fault.Want)
	case *kind.MinItems:
		return fmt.Sprintf("a list of at least %d", fault.Want)
	case *kind.MaxItems:
		return fmt.Sprintf("a list of at most %d", fault.Want)
	case *kind.UniqueItems:
		return "a list with no item twice"
	case *kind.MinLength:
		return fmt.Sprintf("of length %d or more", fault.Want)
	case *kind.AnyOf, *kind.OneOf, *kind.Group:
		var options []string
		for _, cause := range failure.Causes {
			options = append(options, requirement(cause))
		}
		if len(options) > 0 {
			return strings.Join(options, ", or ")
		}
	}
	return "changed: " + failure.ErrorKind.LocalizedString(message.NewPrinter(language.English))
}

// prefix starts a message with the dotted key that it is about.
func (v *validator) prefix(path []string) string {
	path = slices.Concat(v.base, path)
	if len(path) == 0 {
		return ""
	}
	return strings.Join(path, ".") + ": "
}

// quote writes the start of a value for a message.
func quote(n *node) string {
	const most = 60
	text := []rune(n.String())
	if len(text) > most {
		text = append(text[:most], '…')
	}
	if n.kind == yaml.ScalarNode {
		return strconv.Quote(string(text))
	}
	return string(text)
}

func decimal(r *big.Rat) string {
	digits, _ := r.FloatPrec()
	return r.FloatString(digits)
}
