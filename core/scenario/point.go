package scenario

import (
	"fmt"
	"maps"

	"go.yaml.in/yaml/v4"
)

// A Point is the scenario with one value for each swept key.
type Point struct {
	// Settings are those of the founders' generation. An inherited key has the founders' value.
	Settings
	// Values has the text of each swept key's value. Equal numbers have one text, however they were typed.
	Values []string
	// Genes are the entries of evolve, in the file's order.
	Genes []Gene
	// Groups are those of the population, by name. There may be none.
	Groups []GroupPoint
	// Changes are the entries of the schedule, the earliest first.
	Changes []Change
	// Grown says, of a change, that it makes the population or a group larger, so that children are born.
	Grown bool

	root   *node
	schema schema
}

// Blame returns an error about a dotted key, at its line or that of the nearest key above it.
func (p Point) Blame(key, format string, args ...any) error {
	return p.root.nearest(p.root.pathOf(key)).blame("%s: %s", key, fmt.Sprintf(format, args...))
}

// Given returns the keys at the top of the file, in its order.
func (p Point) Given() []string { return p.root.keys }

// Order returns the keys of the mapping at a dotted key, as the file has them.
func (p Point) Order(key string) []string { return p.root.at(stepsOf(key)).keys }

// Text returns the value at a dotted key as [Point.Values] would have it, or "" if it was not given.
func (p Point) Text(key string) string {
	path := stepsOf(key)
	return p.root.at(path).normal(p.schema.at(path)).String()
}

// readPoint returns the point that a tree of values means, with its genes, groups and changes.
func (s *Scenario) readPoint(root *node, values []string) (Point, error) {
	settings, err := s.checkedSettings(root)
	if err != nil {
		return Point{}, err
	}
	point := Point{Settings: settings, Values: values, root: root, schema: s.schema}
	if err := point.checkNames(); err != nil {
		return point, err
	}
	point, err = s.withGenes(point)
	if err != nil {
		return point, err
	}
	point.Groups, err = s.readGroups(&point)
	if err != nil {
		return point, err
	}
	point.Changes, err = s.readSchedule(point)
	return point, err
}

// checkNames refuses a bad name of a gene, a group or a probe.
func (p Point) checkNames() error {
	for _, key := range []string{"evolve", "population.groups", "probes"} {
		for _, name := range p.Order(key) {
			if err := checkName(name); err != nil {
				return p.Blame(key, "%v", err)
			}
		}
	}
	return nil
}

// changedPoint returns a point with the settings of another tree of values, and without groups or changes.
// Its settings lack evolve and schedule, which may be long and have been checked.
func (s *Scenario) changedPoint(point Point, root *node) (Point, error) {
	isChecked := func(key string) bool { return key == "evolve" || key == "schedule" }
	settings, err := s.checkedSettings(root.without(isChecked))
	return Point{Settings: settings, Values: point.Values, Genes: point.Genes, root: root, schema: s.schema}, err
}

// checkedSettings returns those that a tree of values means, if it fits the schema.
func (s *Scenario) checkedSettings(root *node) (Settings, error) {
	data, faults := s.checker.check(root)
	if len(faults) > 0 {
		return Settings{}, Faults(faults...)
	}
	settings, err := s.settingsFrom(data)
	if err != nil {
		return Settings{}, root.blame("%v", err)
	}
	return settings, nil
}

// settingsFrom returns the settings that valid JSON data gives, with defaults for the rest.
func (s *Scenario) settingsFrom(data any) (Settings, error) {
	settings := Defaults()
	if err := copyJSON(data, &settings); err != nil {
		return Settings{}, err
	}
	for label, learner := range settings.Learners {
		params := s.paramSchema(label).defaults()
		maps.Copy(params, learner.Params)
		learner.Params = params
		settings.Learners[label] = learner
	}
	for _, published := range settings.Published {
		for key, text := range published.Where {
			typed := &node{kind: yaml.ScalarNode, text: text}
			published.Where[key] = typed.normal(s.schema.at(stepsOf(key))).text
		}
	}
	return settings, nil
}
