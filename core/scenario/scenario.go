package scenario

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"patois/learners"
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

	shape shape
}

// A Point is the scenario with one value for each swept key.
type Point struct {
	Settings
	// Values has the text of each swept key's value.
	Values []string
	root   *node
}

// Blame returns an error about a dotted key, at its line or that of the nearest key above it.
func (p Point) Blame(key, format string, args ...any) error {
	return p.root.nearest(strings.Split(key, ".")).blame("%s: "+format, append([]any{key}, args...)...)
}

// Order returns the keys of the mapping at a dotted key, as the file has them.
func (p Point) Order(key string) []string { return p.root.at(strings.Split(key, ".")).keys }

// Text returns the value at a dotted key as it was typed, or "" if it was not.
func (p Point) Text(key string) string { return p.root.at(strings.Split(key, ".")).String() }

// Check returns the scenario, or an error that lists every fault. paramSchema gives the JSON Schema
// of a plugin's parameters.
func (f File) Check(paramSchema func(plugin string) (json.RawMessage, error)) (*Scenario, error) {
	s := &Scenario{File: f}
	if err := decodeJSON(learners.SchemaOf(defaults()), &s.shape); err != nil {
		return nil, err
	}
	faults := s.addLearners(paramSchema)
	checker, err := newValidator(s.shape)
	if err != nil {
		return nil, f.root.nearest([]string{"learners"}).blame("a plugin's parameter schema is not valid: %v", err)
	}
	axes, sweepFaults := readSweep(f.root.child("sweep"), s.shape, s.Labels)
	faults = append(faults, sweepFaults...)
	for _, a := range axes {
		s.Keys = append(s.Keys, a.keys...)
	}
	for _, key := range s.Keys {
		if override := s.root.at(strings.Split(key, ".")).overridden(); override != nil {
			faults = append(faults, override.blame("the sweep over %s would replace this value; set %s whole, or change the sweep", key, key))
		}
	}
	for root, values := range combine(s.root.without(func(key string) bool { return key == "sweep" }), axes) {
		value, pointFaults := checker.check(root)
		if faults = append(faults, pointFaults...); len(faults) > 0 {
			continue
		}
		point := Point{Settings: defaults(), Values: values, root: root}
		if err := convert(value, &point.Settings); err != nil {
			return nil, f.root.blame("%v", err)
		}
		for label, learner := range point.Learners {
			learner.Params = s.paramShape(label).withDefaults(learner.Params)
			point.Learners[label] = learner
		}
		s.Points = append(s.Points, point)
	}
	return s, Faults(faults)
}

// addLearners gives each learner's params the schema of its plugin.
func (s *Scenario) addLearners(paramSchema func(string) (json.RawMessage, error)) (faults []error) {
	listed := s.root.child("learners")
	if listed == nil {
		return nil
	}
	if listed.empty() || listed.kind == yaml.MappingNode && len(listed.keys) == 0 {
		return []error{listed.blame("learners: name at least one")}
	}
	s.Labels = listed.keys
	all, properties := s.shape.child("learners"), map[string]any{}
	for i, label := range listed.keys {
		if label == "" || strings.Contains(label, ".") {
			faults = append(faults, listed.children[i].blame("learners: the name %q must not be empty or hold a dot", label))
		}
		plugin := listed.children[i].child("plugin")
		if plugin == nil || plugin.text == "" {
			continue
		}
		var params map[string]any
		schema, err := paramSchema(plugin.text)
		if err == nil {
			err = decodeJSON(schema, &params)
		}
		if err != nil {
			faults = append(faults, plugin.blame("learners.%s.plugin: %v", label, err))
			continue
		}
		params["$id"] = "patois:params/" + formatNumber(float64(i)) // so that its references stay its own
		learner := maps.Clone(asShape(all["additionalProperties"]))
		fields := maps.Clone(asShape(learner["properties"]))
		fields["params"], learner["properties"] = params, map[string]any(fields)
		properties[label] = map[string]any(learner)
		if listed.children[i].kind == yaml.MappingNode && listed.children[i].child("params") == nil {
			s.root = s.root.with([]string{"learners", label, "params"}, &node{origin: plugin.origin, kind: yaml.MappingNode})
		}
	}
	all["properties"] = properties
	return faults
}

func (s *Scenario) paramShape(label string) shape {
	return s.shape.at([]string{"learners", label, "params"})
}

// withDefaults returns object with the default of each property that it lacks.
func (s shape) withDefaults(object map[string]any) map[string]any {
	full := map[string]any{}
	for _, key := range s.keys() {
		if value, ok := s.child(key)["default"]; ok {
			full[key] = value
		}
	}
	maps.Copy(full, object)
	return full
}

// A FileParam is a parameter that names a file.
type FileParam struct{ Key, Name string }

// Files lists the files that a learner's parameters name at a point.
func (s *Scenario) Files(point Point, label string) []FileParam {
	return s.paramShape(label).files("learners."+label+".params", point.Learners[label].Params)
}

func (s shape) files(key string, value any) (found []FileParam) {
	isFile := func(option shape) bool { return option["format"] == "file" }
	switch value := value.(type) {
	case string:
		if value != "" && slices.ContainsFunc(s.alternatives(), isFile) {
			found = append(found, FileParam{key, value})
		}
	case []any:
		for _, item := range value {
			found = append(found, s.member("").files(key, item)...)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			found = append(found, s.member(name).files(key+"."+name, value[name])...)
		}
	}
	return found
}

// member is child, except that the members of a collection of format "file" are files too.
func (s shape) member(step string) shape {
	if s["format"] == "file" {
		return s
	}
	return s.child(step)
}

// Resolved returns the scenario as YAML, with its overrides and every default written out.
func (s *Scenario) Resolved() ([]byte, error) {
	asNode := func(value any) (*node, error) {
		data, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		return parse("", string(data), false)
	}
	general, err := asNode(defaults())
	if err != nil {
		return nil, err
	}
	root := s.root.filled(general, true)
	for _, label := range s.Labels {
		path := []string{"learners", label, "params"}
		params, err := asNode(s.paramShape(label).withDefaults(nil))
		if err != nil {
			return nil, err
		}
		params = params.without(func(name string) bool { // a default must not merge with a swept value
			return slices.ContainsFunc(s.Keys, func(key string) bool { return within(key, strings.Join(path, ".")+"."+name) })
		})
		root = root.with(path, root.nearest(path).filled(params, false))
	}
	return yaml.Dump(root.yaml())
}

// convert copies JSON data into a struct.
func convert(value, into any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return decodeJSON(data, into)
}
