package results

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"patois/core/record"
	"patois/core/scenario"
)

const modelChanged = "this release of patois has a different population model"

// whyGone says why no experiment of a plan covers a stored condition.
func whyGone(stored *record.Manifest, old record.Condition, planned *record.Manifest) string {
	if flatten(old.Identity)["model"] != flatten(planned.Conditions[0].Identity)["model"] {
		return modelChanged
	}
	for i, key := range stored.Keys {
		at := slices.Index(planned.Keys, key)
		hasValue := func(c record.Condition) bool { return c.Values[at] == old.Values[i] }
		if at >= 0 && !slices.ContainsFunc(planned.Conditions, hasValue) {
			return fmt.Sprintf("the sweep has lost %s=%s", key, old.Values[i])
		}
	}
	related := func(c record.Condition) bool { return c.Learner == old.Learner || c.IdentityKey == old.IdentityKey }
	if !slices.ContainsFunc(planned.Conditions, related) {
		return "the learner " + old.Learner + " is gone"
	}
	return "for " + old.Learner + ", " + Difference(old, planned)
}

// Difference names what sets a stored condition apart from the planned one that is most like it.
func Difference(old record.Condition, planned *record.Manifest) string {
	settings := flatten(old.Identity)
	var closest []string
	for _, c := range planned.Conditions {
		if c.IdentityKey == old.IdentityKey {
			return cmp.Or(whyUncovered(old.Experiment, c.Experiment), "more is recorded of its runs")
		}
		if c.Learner != old.Learner {
			continue
		}
		found := differences(settings, flatten(c.Identity))
		if closest == nil || len(found) < len(closest) {
			closest = found
		}
	}
	if closest == nil {
		return "which it no longer has"
	}
	const shown = 4
	return strings.Join(closest[:min(shown, len(closest))], ", and ")
}

// differences describes each way in which two flattened identities differ.
func differences(old, now map[string]string) []string {
	if old["model"] != now["model"] {
		return []string{modelChanged}
	}
	both := maps.Clone(old)
	maps.Copy(both, now)
	var found []string
	for _, key := range slices.Sorted(maps.Keys(both)) {
		difference := describeChange(key, old[key], now[key])
		if difference != "" {
			found = append(found, difference)
		}
	}
	if found == nil {
		return []string{"the settings have changed"}
	}
	return slices.Compact(found)
}

// describeChange is empty if a key is unchanged, or if its change follows from that of another key.
// An empty value is one that the identity leaves out.
func describeChange(key, old, now string) string {
	file, isFile := strings.CutPrefix(key, "files.")
	inBoth := old != "" && now != ""
	switch {
	case old == now, isFile && !inBoth, strings.HasSuffix(key, "founders"):
		return ""
	case isFile:
		return "the file given as " + file + " has changed, or is read in another way"
	case strings.HasSuffix(key, "recorded"):
		return "what is recorded has changed, and an inexact learner's runs cannot be extended"
	case strings.HasSuffix(key, "fingerprint") && inBoth:
		return "the plugin has changed"
	case strings.HasSuffix(key, "fingerprint"):
		return "the learners that take part have changed"
	}
	return fmt.Sprintf("%s was %.80s and is now %.80s", key, orDefault(key, old), orDefault(key, now))
}

// orDefault returns a key's value or, if an identity leaves that out, its default.
func orDefault(key, value string) string {
	return cmp.Or(value, flatten(scenario.Defaults())[key], "at its default")
}

// flatten lists the values of an identity, as JSON, by dotted key. The keys of a mix's kinds start
// with "learner 1" and so on, and those of a lone kind with nothing.
func flatten(identity any) map[string]string {
	values := record.Flatten("", identity)
	var kinds []json.RawMessage
	_ = json.Unmarshal(values["kinds"], &kinds) // the defaults have none
	delete(values, "kinds")
	for i, kind := range kinds {
		prefix := "learner " + strconv.Itoa(i+1)
		if len(kinds) == 1 {
			prefix = ""
		}
		maps.Copy(values, record.Flatten(prefix, kind))
	}
	flat := map[string]string{}
	for key, value := range values {
		flat[key] = string(value)
	}
	return flat
}
