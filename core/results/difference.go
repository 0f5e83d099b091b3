package results

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"patois/core/plan"
)

// Difference names what sets a stored condition apart from the planned one that is most like it.
func (c Condition) Difference(p *plan.Plan) string {
	old := flatten(c.Identity)
	var closest []string
	for _, planned := range p.Conditions {
		if planned.Learner != c.Learner {
			continue
		}
		if found := differences(old, flatten(planned.Identity)); closest == nil || len(found) < len(closest) {
			closest = found
		}
	}
	if closest == nil {
		return "which it no longer has"
	}
	const shown = 4
	return strings.Join(closest[:min(shown, len(closest))], ", and ")
}

func differences(old, now map[string]string) (found []string) {
	both := maps.Clone(old)
	maps.Copy(both, now)
	for _, key := range slices.Sorted(maps.Keys(both)) {
		file, isFile := strings.CutPrefix(key, "files.")
		switch {
		case old[key] == now[key], isFile && (old[key] == "" || now[key] == ""):
		case isFile:
			found = append(found, "the file "+file+" has changed")
		case strings.HasSuffix(key, ".fingerprint"):
			found = append(found, "the plugin has changed")
		case key == "columns":
			found = append(found, "the columns differ")
		default:
			found = append(found, fmt.Sprintf("%s was %s and is now %s", key, cmp.Or(old[key], "not set"), cmp.Or(now[key], "not set")))
		}
	}
	return found
}

// flatten lists the values of an identity by dotted key.
func flatten(identity json.RawMessage) map[string]string {
	flat := map[string]string{}
	var walk func(key string, value json.RawMessage)
	walk = func(key string, value json.RawMessage) {
		var object map[string]json.RawMessage
		var kinds []json.RawMessage
		if json.Unmarshal(value, &object) == nil {
			for name, member := range object {
				walk(strings.TrimPrefix(key+"."+name, "."), member)
			}
		} else if key == "kinds" && json.Unmarshal(value, &kinds) == nil {
			for i, kind := range kinds {
				walk(strings.TrimSuffix("learner "+strconv.Itoa(i+1), " 1"), kind)
			}
		} else {
			compact, _ := json.Marshal(value) // it was read as JSON
			flat[key] = string(compact)
		}
	}
	walk("", identity)
	return flat
}
