package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func theoryCommand() *cobra.Command {
	return commandGroup("theory", "Nowak's equation, thresholds, and Q measured for any learner",
		solveCommand(), measureCommand(), thresholdCommand())
}

// conditionTitle names a learner at some swept values.
func conditionTitle(learner string, values map[string]string) string {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		learner += ", " + key + "=" + values[key]
	}
	return learner
}

// describeShares lists the largest shares by name, and sums up the rest. Shares that print alike are equal.
func describeShares(names []string, shares []float64) string {
	const mostNamed = 4
	type named struct{ name, share string }
	sorted := make([]named, len(shares))
	for i, share := range shares {
		sorted[i] = named{names[i], fmt.Sprintf("%.4f", share)}
	}
	slices.SortStableFunc(sorted, func(a, b named) int { return strings.Compare(b.share, a.share) })
	smallest := sorted[len(sorted)-1].share

	var parts []string
	for rank, language := range sorted {
		left := len(sorted) - rank
		if left > 2 && language.share == smallest {
			parts = append(parts, fmt.Sprintf("%s on each of %d", language.share, left))
			break
		}
		if left > 2 && rank == mostNamed {
			parts = append(parts, fmt.Sprintf("at most %s on each of %d", language.share, left))
			break
		}
		parts = append(parts, fmt.Sprintf("%s on %s", language.share, language.name))
	}
	return strings.Join(parts, ", ")
}
