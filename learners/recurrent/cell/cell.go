// Package cell holds what differs between the recurrent networks: how one time step makes the next
// state, and how errors pass back through it.
//
// A cell works on rows that are made of parts, each with one number for each hidden unit. Parts have
// one length, which may include padding. Padding that is zero in the rows given stays zero in the
// carried parts of a state, and in all errors.
package cell

import "github.com/tphakala/simd/f32"

// A Cell is one kind of recurrent layer.
type Cell struct {
	// Gates are the layers of units that have weights from the token and from the context.
	Gates []Gate
	// Carried is the number of parts of a state that the next step reads. They come first, and the very
	// first is the output, which is also the next step's context. The others, up to Parts, are for Backward.
	Carried, Parts int
	// Forward sets the step's State from the gates' net inputs.
	Forward func(s *Step, net Net)
	// Backward takes the errors of the step's state to its gates, and to the previous state.
	Backward func(s *Step, e *Errors)
}

// A Gate is a layer of units within a cell.
type Gate struct {
	// Prefix starts the names of its weights.
	Prefix string
	// Bias is added to its first, random biases.
	Bias float32
}

// A Step is one time step of one utterance.
type Step struct {
	// Width is the length of a part.
	Width int
	// Previous is all zeros at the first step.
	State, Previous []float32
}

// part returns part i of a row.
func (s *Step) part(row []float32, i int) []float32 { return s.parts(row, i, 1) }

// parts returns count parts of a row, from part first.
func (s *Step) parts(row []float32, first, count int) []float32 {
	return row[first*s.Width : (first+count)*s.Width]
}

// A Net has a part for each gate, once for the input from the token, and once for the input from the
// context and the bias.
type Net struct{ Token, Context []float32 }

// Errors are derivatives of the loss at one step.
type Errors struct {
	// State is by the carried parts of the state. Backward may overwrite it.
	State []float32
	// Previous is by the carried parts of the previous state. Backward adds what does not pass through weights.
	Previous []float32
	// Backward sets Net, which is by the gates' net inputs.
	Net Net
}

// tanhSlope sets slope to the derivative of tanh where it gave y, which is 1 − y².
func tanhSlope(slope, y []float32) {
	f32.Mul(slope, y, y)
	f32.Affine(slope, slope, -1, 1)
}

// sigmoidSlope sets slope to the derivative of the logistic function where it gave y, which is y (1 − y).
func sigmoidSlope(slope, y []float32) {
	f32.Affine(slope, y, -1, 1)
	scale(slope, y)
}

// scale multiplies x by factor, element by element.
func scale(x, factor []float32) { f32.Mul(x, x, factor) }
