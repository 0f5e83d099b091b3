package learners

import "slices"

// AppendPicked appends from[i] for each i in at.
func AppendPicked[T any](to, from []T, at []uint32) []T {
	to = slices.Grow(to, len(at))
	for _, i := range at {
		to = append(to, from[i])
	}
	return to
}

// Spread is the reverse of [AppendPicked]: it sets into[at[k]] to values[k].
func Spread[T any](into []T, at []uint32, values []T) {
	for k, value := range values {
		into[at[k]] = value
	}
}
