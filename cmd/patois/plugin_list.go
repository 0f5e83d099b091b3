package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
	"github.com/spf13/cobra"

	"patois/core/study"
	"patois/learners"
)

func pluginListCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "list [PLUGIN]",
		Short:             "Show the learners and their parameters",
		Example:           "  patois plugin list\n  patois plugin list srn\n  patois plugin list ./learner.py",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completePlugin,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = host.Names()
			}
			return listPlugins(command.Context(), args)
		},
	}
}

// A listing is a plugin's card, under the name that a scenario would give.
type listing struct {
	Plugin      string             `json:"plugin"`
	Summary     string             `json:"summary"`
	Version     string             `json:"version"`
	Fingerprint string             `json:"fingerprint"`
	Abilities   []learners.Ability `json:"abilities,omitempty"`
	Measures    []string           `json:"measures,omitempty"`
	Params      json.RawMessage    `json:"params"`
}

// listPlugins shows the plugins that start, and then fails if any did not.
func listPlugins(ctx context.Context, names []string) error {
	var failed error
	listings := []listing{}
	for _, name := range names {
		plugin, err := host.Launch(ctx, pluginSpec(name))
		if err != nil {
			failed = errors.Join(failed, err)
			continue
		}
		card := plugin.Card()
		plugin.Close()
		listings = append(listings, listing{
			Plugin:      name,
			Summary:     card.Summary,
			Version:     card.Version,
			Fingerprint: card.Fingerprint,
			Abilities:   card.Abilities,
			Measures:    card.Measures,
			Params:      card.Schema,
		})
	}
	if asJSON {
		return errors.Join(printJSON(listings), study.BadInput(failed))
	}
	for i, l := range listings {
		if i > 0 {
			fmt.Println()
		}
		failed = errors.Join(failed, l.print())
	}
	return study.BadInput(failed)
}

func (l listing) print() error {
	fmt.Printf("%s (version %s)\n%s\n", l.Plugin, l.Version, indent(l.Summary, 2))
	if len(l.Abilities) > 0 {
		var names []string
		for _, ability := range l.Abilities {
			names = append(names, string(ability))
		}
		fmt.Printf("  abilities: %s\n", strings.Join(names, ", "))
	}
	if len(l.Measures) > 0 {
		fmt.Printf("  measures: %s\n", strings.Join(l.Measures, ", "))
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(l.Params, &schema); err != nil {
		return fmt.Errorf("the parameters of %s can be shown only with --json: %w", l.Plugin, err)
	}
	if schema.Properties.Len() > 0 {
		fmt.Println("  params:")
		printParams(&schema, 4)
	}
	return nil
}

func printParams(object *jsonschema.Schema, depth int) {
	for name, param := range object.Properties.FromOldest() {
		facts := []string{allowedValues(param)}
		if slices.Contains(object.Required, name) {
			facts = append(facts, "required")
		}
		if param.Default != nil {
			value, _ := json.Marshal(param.Default) // it was JSON a moment ago
			facts = append(facts, "default "+string(value))
		}
		fmt.Printf("%*s%s: %s\n", depth, "", name, strings.Join(facts, "; "))
		if param.Description != "" {
			fmt.Println(indent(param.Description, depth+4))
		}
		for _, inner := range []*jsonschema.Schema{param, param.Items} {
			if inner != nil && inner.Properties.Len() > 0 {
				printParams(inner, depth+2)
			}
		}
	}
}

// allowedValues says in words which values a schema allows.
func allowedValues(s *jsonschema.Schema) string {
	var options []string
	for _, value := range s.Enum {
		options = append(options, fmt.Sprint(value))
	}
	for _, option := range slices.Concat(s.AnyOf, s.OneOf) {
		options = append(options, allowedValues(option))
	}
	switch {
	case len(options) > 0:
		return strings.Join(options, " or ")
	case s.Type == "string" && s.Format == "file":
		return "file"
	case s.Items != nil:
		return "list of " + allowedValues(s.Items)
	case s.Type == "object":
		return "mapping"
	}
	words := []string{cmp.Or(s.Type, "any value")}
	addBound := func(relation string, bound json.Number) {
		if bound != "" {
			words = append(words, relation+" "+bound.String())
		}
	}
	addBound("at least", s.Minimum)
	addBound("above", s.ExclusiveMinimum)
	addBound("at most", s.Maximum)
	addBound("below", s.ExclusiveMaximum)
	return strings.Join(words, ", ")
}
