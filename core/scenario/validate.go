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

	words "patois/learners/language"
)

// A validator checks nodes against a schema, and explains each fault at its line.
type validator struct {
	shape  shape
	schema *jsonschema.Schema
	// base is the path, within the file, of what it checks.
	base []string
}

func newValidator(s shape, base ...string) (*validator, error) {
	const name = "patois:scenario"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // a plugin's schema may not refer to files
	if err := compiler.AddResource(name, map[string]any(s)); err != nil {
		return nil, err
	}
	schema, err := compiler.Compile(name)
	return &validator{s, schema, base}, err
}

// check returns root as JSON data, or its faults.
func (v *validator) check(root *node) (any, []error) {
	value := root.value(v.shape)
	var failure *jsonschema.ValidationError
	if errors.As(v.schema.Validate(value), &failure) {
		return nil, v.explain(root, failure)
	}
	return value, nil
}

func (v *validator) explain(root *node, failure *jsonschema.ValidationError) (faults []error) {
	path := failure.InstanceLocation
	at := root.nearest(path)
	switch fault := failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			faults = append(faults, v.explain(root, cause)...)
		}
		return faults
	case *kind.AdditionalProperties:
		for _, key := range fault.Properties {
			faults = append(faults, at.child(key).blame("%sunknown key %q%s", v.prefix(path), key, Suggest(key, v.shape.at(path).keys())))
		}
		return faults
	case *kind.Required:
		return []error{at.blame("%smissing %s", v.prefix(path), strings.Join(fault.Missing, " and "))}
	case *kind.Enum:
		return []error{at.blame("%s%s is not allowed%s", v.prefix(path), quote(at), Suggest(at.text, texts(fault.Want)))}
	}
	if at.empty() {
		return []error{at.blame("%sthe value is missing; it must be %s", v.prefix(path), requirement(failure))}
	}
	return []error{at.blame("%s%s must be %s", v.prefix(path), quote(at), requirement(failure))}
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
		return strings.Join(texts(fault.Want), " or ")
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

// Suggest ends a message about an unknown name with the nearest valid one or, if none is near, all.
func Suggest(name string, valid []string) string {
	const listed = 30
	if near := words.Nearest(name, valid); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	if len(valid) == 0 || len(valid) > listed {
		return ""
	}
	return "; use one of " + strings.Join(valid, ", ")
}

func (v *validator) prefix(path []string) string {
	if path = slices.Concat(v.base, path); len(path) == 0 {
		return ""
	}
	return strings.Join(path, ".") + ": "
}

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

func texts(values []any) (list []string) {
	for _, value := range values {
		list = append(list, fmt.Sprint(value))
	}
	return list
}

func decimal(r *big.Rat) string {
	digits, _ := r.FloatPrec()
	return r.FloatString(digits)
}

// Faults joins errors into one, in the order of their lines and with none twice.
func Faults(faults []error) error {
	seen := map[string]bool{}
	faults = slices.DeleteFunc(slices.Clone(faults), func(fault error) bool {
		if fault == nil || seen[fault.Error()] {
			return true
		}
		seen[fault.Error()] = true
		return false
	})
	line := func(fault error) int {
		if placed := new(words.FileError); errors.As(fault, &placed) {
			return placed.Line
		}
		return 0
	}
	slices.SortStableFunc(faults, func(a, b error) int { return line(a) - line(b) })
	const shown = 50
	if len(faults) > shown {
		faults = append(faults[:shown], fmt.Errorf("and %d more", len(faults)-shown))
	}
	return errors.Join(faults...)
}
