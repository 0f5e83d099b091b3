package scenario

import (
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A Scenario is a file whose every value fits its schema.
type Scenario struct {
	File
	// Labels names the learners, in the file's order.
	Labels []string
	// Keys lists the swept keys.
	Keys []string
	// Points has every combination of swept values, the first key changing slowest. Without a
	// sweep there is one. Settings that cannot be swept are the same in all.
	Points []Point

	schema  schema
	checker *validator
	// validValues has the lists of inherited values that are known to fit their keys.
	validValues map[valuesInUse]bool
}

// Check returns the scenario, or an error that lists every fault. paramSchema gives the JSON Schema
// of a plugin's parameters.
func (f File) Check(paramSchema func(plugin string) (json.RawMessage, error)) (*Scenario, error) {
	settingsSchema, err := schemaOf(Defaults())
	if err != nil {
		return nil, err
	}
	s := &Scenario{File: f, schema: settingsSchema, validValues: map[valuesInUse]bool{}}
	faults := s.addLearners(paramSchema)
	s.checker, err = newValidator(s.schema)
	if err != nil {
		return nil, f.root.nearest([]string{"learners"}).blame("a plugin's parameter schema is not valid: %v", err)
	}

	axes, sweepFaults := readSweep(f.root.child("sweep"), s.schema, s.Labels)
	for _, a := range axes {
		s.Keys = append(s.Keys, a.keys...)
	}
	faults = slices.Concat(faults, sweepFaults, s.sweptOverrides())

	unswept := s.root.without(func(key string) bool { return key == "sweep" })
	for root, values := range combine(unswept, axes) {
		point, err := s.readPoint(root, values)
		s.Points = append(s.Points, point)
		faults = append(faults, err)
	}
	return s, Faults(faults...)
}

// TakesWholeNumbers reports whether the numbers that a dotted key allows are all whole.
func (s *Scenario) TakesWholeNumbers(key string) bool {
	return s.schema.at(stepsOf(unscheduled(key))).takesWholeNumbers()
}

// sweptOverrides returns a fault for each value from the command line that the sweep would replace.
func (s *Scenario) sweptOverrides() []error {
	const reason = "the sweep over %s would replace this value; set %[1]s whole, or change the sweep"
	var faults []error
	for _, key := range s.Keys {
		override := s.root.at(s.root.pathOf(key)).findOverride()
		if override != nil {
			faults = append(faults, override.blame(reason, key))
		}
	}
	return faults
}

// Resolved returns the scenario as YAML, with its overrides and every default written out.
func (s *Scenario) Resolved() ([]byte, error) {
	defaults, err := nodeOf(Defaults())
	if err != nil {
		return nil, err
	}
	if s.ForFit {
		defaults = defaults.without(func(key string) bool { return !slices.Contains(FitKeys, key) })
	}
	root := s.root.deeplyFilled(defaults)
	for _, key := range []string{"population.size", "transmission.sentences"} {
		if s.Text(key) == "" && s.derives(key) {
			root = root.set(stepsOf(key), &node{kind: yaml.ScalarNode})
		}
	}
	for _, label := range s.Labels {
		path := paramsPath(label)
		params, err := nodeOf(s.paramSchema(label).defaults())
		if err != nil {
			return nil, err
		}
		// A default would merge with the values that a parameter is swept over or inherits.
		params = params.without(func(name string) bool {
			key := strings.Join(path, ".") + "." + name
			return s.sweeps(key) || s.derives(key)
		})
		root = root.with(path, root.nearest(path).filled(params))
	}
	return yaml.Dump(root.yaml())
}

// derives reports whether a dotted key, or one below it, takes its value from a gene, from groups or from the
// set that agents produce, at any point.
func (s *Scenario) derives(key string) bool {
	isBelow := func(gene Gene) bool { return Within(gene.Key, key) }
	return slices.ContainsFunc(s.Points, func(point Point) bool {
		ofGroups := key == "population.size" && point.Groups != nil
		ofSets := key == "transmission.sentences" && (point.Transmission.Produce != 0 || s.ForFit)
		return ofGroups || ofSets || slices.ContainsFunc(point.Genes, isBelow)
	})
}

// sweeps reports whether a dotted key, or one below it, is swept.
func (s *Scenario) sweeps(key string) bool {
	return slices.ContainsFunc(s.Keys, func(swept string) bool { return Within(swept, key) })
}
