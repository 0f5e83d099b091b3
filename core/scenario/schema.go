package scenario

import "patois/learners"

// SchemaWith returns the JSON Schema of scenario files for an editor, which also knows the names
// and parameters of some plugins.
func SchemaWith(plugins []learners.Definition) (map[string]any, error) {
	var s shape
	if err := decodeJSON(learners.SchemaOf(defaults()), &s); err != nil {
		return nil, err
	}
	type object = map[string]any
	var names, cases []any
	for _, plugin := range plugins {
		var params object
		if err := decodeJSON(plugin.Schema(), &params); err != nil {
			return nil, err
		}
		delete(params, "$schema")
		names = append(names, plugin.Name)
		cases = append(cases, object{
			"if":   object{"properties": object{"plugin": object{"const": plugin.Name}}, "required": []any{"plugin"}},
			"then": object{"properties": object{"params": params}},
		})
	}
	learner := s.child("learners").child("")
	learner["allOf"], learner.child("plugin")["examples"] = cases, names
	return s, nil
}
