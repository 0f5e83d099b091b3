package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"patois/core/report/figure"
	"patois/core/results"
)

// maxToldChanges bounds the changes that a caption spells out.
const maxToldChanges = 6

// scheduled returns a change for each generation in which the schedule of any of some conditions has one.
func (a *Analysis) scheduled(conditions []int) []figure.Change {
	texts := map[int][]string{} // by generation, one for each condition that changes then
	for _, c := range conditions {
		for _, change := range a.Conditions[c].Changes {
			if change.Generation <= a.Conditions[c].Generations {
				texts[change.Generation] = append(texts[change.Generation], strings.Join(change.Settings, ", "))
			}
		}
	}
	var changes []figure.Change
	for _, generation := range slices.Sorted(maps.Keys(texts)) {
		label := fmt.Sprintf("from generation %d, %s", generation, alternatives(texts[generation], len(conditions)))
		changes = append(changes, figure.Change{At: float64(generation), Label: label})
	}
	return changes
}

// alternatives joins the texts of one generation's changes, out of so many conditions. It gives once
// the keys that they all start with.
func alternatives(texts []string, conditions int) string {
	different := unique(texts)
	if len(different) == 1 && len(texts) == conditions {
		return different[0]
	}
	start := different[0][:strings.LastIndex(different[0], ": ")+1]
	if !slices.ContainsFunc(different, func(text string) bool { return !strings.HasPrefix(text, start) }) {
		for i := 1; i < len(different); i++ {
			different[i] = strings.TrimSpace(strings.TrimPrefix(different[i], start))
		}
	}
	if len(texts) < conditions {
		different = append(different, "no change")
	}
	return english.WordSeries(different, "or") + ", by condition"
}

// changesCaption has a sentence on what some changes are, if there are any.
func changesCaption(changes []figure.Change) []string {
	if changes == nil {
		return nil
	}
	told := mapEach(head(changes, maxToldChanges), func(change figure.Change) string { return shorten(change.Label) })
	left := len(changes) - len(told)
	if left > 0 {
		told = append(told, fmt.Sprintf("%s has %s", results.ScenarioFile, Plural(left, "more change")))
	}
	return []string{"Upright dashes mark the schedule: " + strings.Join(told, "; ") + "."}
}
