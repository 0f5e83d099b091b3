package recurrent

import "patois/learners/recurrent/kernel"

// A span is a run of consecutive indices.
type span struct{ first, count int }

func (s span) end() int { return s.first + s.count }

// of returns the span's rows of m.
func (s span) of(m kernel.Matrix) kernel.Matrix { return m.Slice(s.first, s.count) }

// in returns the span's elements of x.
func (s span) in(x []float32) []float32 { return x[s.first:s.end()] }
