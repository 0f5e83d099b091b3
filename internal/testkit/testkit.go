// Package testkit has the helpers that the tests of several packages share.
package testkit

import (
	"fmt"
	"math"
	"testing"
)

// Must returns the value of a call that the test needs to succeed, and panics with any error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Prints fails the test unless a value, which what names, prints as some text.
func Prints(t testing.TB, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s: got %v, want %s", what, got, want)
	}
}

// Near fails the test unless a number, which what names, is within a tolerance of another. NaN is near nothing.
func Near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	isNear := math.Abs(got-want) <= tolerance
	if !isNear {
		t.Errorf("%s: got %g, want %g ± %g", what, got, want, tolerance)
	}
}
