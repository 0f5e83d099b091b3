package plan

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"patois/core/record"
	"patois/core/scenario"
)

// flatSettings has values as JSON, by dotted key.
type flatSettings map[string]json.RawMessage

func flatten(prefix string, value any) flatSettings { return record.Flatten(prefix, value) }

// changedFrom leaves out the values that defaults has too.
func (flat flatSettings) changedFrom(defaults flatSettings) flatSettings {
	changed := maps.Clone(flat)
	maps.DeleteFunc(changed, func(key string, value json.RawMessage) bool { return bytes.Equal(value, defaults[key]) })
	return changed
}

// withoutFiles leaves out the names of files, which count by their contents.
func (flat flatSettings) withoutFiles(files fileHashes) flatSettings {
	rest := maps.Clone(flat)
	maps.DeleteFunc(rest, func(key string, _ json.RawMessage) bool { return files[key] != "" })
	return rest
}

// without leaves out some keys, and all below them.
func (flat flatSettings) without(keys []string) flatSettings {
	rest := maps.Clone(flat)
	maps.DeleteFunc(rest, func(key string, _ json.RawMessage) bool {
		return slices.ContainsFunc(keys, func(other string) bool { return scenario.Within(key, other) })
	})
	return rest
}

// has reports whether there is a value at a key, or below it.
func (flat flatSettings) has(key string) bool {
	for other := range flat {
		if scenario.Within(other, key) {
			return true
		}
	}
	return false
}

// ChangedKeys returns, in order, the dotted keys at which a struct of settings differs from its defaults.
func ChangedKeys(settings, defaults any) []string {
	flat := flatten("", settings)
	flatDefaults := flatten("", defaults)
	keys := slices.Collect(maps.Keys(flat.changedFrom(flatDefaults)))
	for key := range flatDefaults {
		if !flat.has(key) { // it is zero, and JSON leaves it out
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
