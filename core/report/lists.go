package report

import "patois/learners"

// filter returns the items that are wanted, in a new slice. It is nil if there are none.
func filter[T any](items []T, wanted func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// mapEach returns what a function gives for each item.
func mapEach[From, To any](items []From, convert func(From) To) []To {
	var converted []To
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// unique returns each item once, in order of appearance.
func unique[T comparable](items []T) []T {
	kept, _ := learners.Distinct(items)
	return kept
}

// head returns the first n items, or all if there are fewer.
func head[S ~[]T, T any](items S, n int) S { return items[:min(n, len(items))] }
