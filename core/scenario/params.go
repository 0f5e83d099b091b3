package scenario

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"
)

// addLearners lists the learners, and gives each one's params the schema of its plugin.
func (s *Scenario) addLearners(paramSchema func(plugin string) (json.RawMessage, error)) []error {
	listed := s.root.child("learners")
	if listed == nil {
		return nil
	}
	if listed.empty() || listed.kind == yaml.MappingNode && len(listed.keys) == 0 {
		return []error{listed.blame("learners: name at least one")}
	}
	s.Labels = listed.keys

	var faults []error
	learnersSchema := s.schema.child("learners")
	byLabel := map[string]any{}
	for i, label := range listed.keys {
		learner := listed.children[i]
		if err := checkName(label); err != nil {
			faults = append(faults, learner.blame("learners: %v", err))
		}
		plugin := learner.child("plugin")
		if plugin == nil || plugin.text == "" {
			continue
		}
		var params map[string]any
		text, err := paramSchema(plugin.text)
		if err == nil {
			err = decodeJSON(text, &params)
		}
		if err != nil {
			faults = append(faults, plugin.blame("learners.%s.plugin: %v", label, err))
			continue
		}
		params["$id"] = "patois:params/" + strconv.Itoa(i) // so that its references resolve within it
		byLabel[label] = learnersSchema.child(anyStep).withProperty("params", params)
		if learner.kind == yaml.MappingNode && learner.child("params") == nil {
			// Empty params are checked too, as a plugin may require some.
			s.root = s.root.with(paramsPath(label), &node{origin: plugin.origin, kind: yaml.MappingNode})
		}
	}
	learnersSchema["properties"] = byLabel
	return faults
}

func paramsPath(label string) []string { return []string{"learners", label, "params"} }

func (s *Scenario) paramSchema(label string) schema { return s.schema.at(paramsPath(label)) }

// ChangedParams returns the parameters of a learner at a point whose values differ from its plugin's
// defaults. At every depth, 1, 1.0 and 1e0 all give 1, and the names of files are clean. A list or a
// mapping is kept or left out whole, as a given one replaces its default whole.
func (s *Scenario) ChangedParams(point Point, label string) map[string]any {
	files := s.Files(point, label)
	cleanFile := func(scalar any) any {
		name, isText := scalar.(string)
		if isText && slices.ContainsFunc(files, func(file FileParam) bool { return file.Name == name }) {
			return CleanName(name)
		}
		return scalar
	}
	defaults := s.paramSchema(label).defaults()
	changed := map[string]any{}
	for name, given := range point.Learners[label].Params {
		value := mapScalars(given, normalNumber)
		byDefault, hasDefault := defaults[name]
		if !hasDefault || !reflect.DeepEqual(value, mapScalars(byDefault, normalNumber)) {
			changed[name] = mapScalars(value, cleanFile)
		}
	}
	return changed
}

// A FileParam is a parameter that names a file.
type FileParam struct{ Key, Name string }

// Files lists the files that a learner's parameters name at a point.
func (s *Scenario) Files(point Point, label string) []FileParam {
	return filesIn(point.Learners[label].Params, s.paramSchema(label), "learners."+label+".params")
}

// filesIn lists the files that the JSON data at a dotted key names. s is the data's schema.
func filesIn(data any, s schema, key string) []FileParam {
	schemaAt := func(step string) schema {
		if s.isFile() { // each member of a collection of format "file" names a file
			return s
		}
		return s.child(step)
	}
	var found []FileParam
	switch data := data.(type) {
	case string:
		if data != "" && slices.ContainsFunc(s.alternatives(), schema.isFile) {
			found = append(found, FileParam{key, data})
		}
	case []any:
		for _, item := range data {
			found = append(found, filesIn(item, schemaAt(anyStep), key)...)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(data)) {
			found = append(found, filesIn(data[name], schemaAt(name), key+"."+name)...)
		}
	}
	return found
}
