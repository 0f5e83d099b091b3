package learners

import "slices"

// AppendPicked appends from[i] for each i in at.
func AppendPicked[T any](to, from []T, at []uint32) []T {
	start := len(to)
	to = slices.Grow(to, len(at))[:start+len(at)]
	picked := to[start:]
	for k, i := range at {
		picked[k] = from[i]
	}
	return to
}

// pickIfAny returns from[i] for each i in at, unless from is an optional list that was left empty.
func pickIfAny[T any](from []T, at []uint32) []T {
	if len(from) == 0 {
		return from
	}
	return AppendPicked(nil, from, at)
}

// Spread is the reverse of [AppendPicked]: it sets into[at[k]] to values[k].
func Spread[T any](into []T, at []uint32, values []T) {
	for k, value := range values {
		into[at[k]] = value
	}
}
