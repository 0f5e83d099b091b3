package cell

import "github.com/tphakala/simd/f32"

// LSTM is the long short-term memory of Hochreiter and Schmidhuber (1997), as PyTorch defines it:
//
//	input gate, forget gate, output gate = σ(token + context)
//	candidate = tanh(token + context)
//	memory    = forget gate × previous memory + input gate × candidate
//	output    = output gate × tanh(memory)
//
// The forget gate starts mostly open, as Gers et al. (2000) advise.
var LSTM = &Cell{
	Gates: []Gate{
		{Prefix: "input_gate."}, {Prefix: "forget_gate.", Bias: 1}, {Prefix: "output_gate."}, {Prefix: "candidate."},
	},
	Carried: 2, Parts: 7, Forward: lstmForward, Backward: lstmBackward,
}

// lstmGates are the parts of a row that has one for each gate.
type lstmGates struct {
	input, forget, output, candidate []float32
	// logistic is the first three together, and all is the row.
	logistic, all []float32
}

func lstmGatesOf(s *Step, row []float32) lstmGates {
	return lstmGates{
		input:     s.part(row, 0),
		forget:    s.part(row, 1),
		output:    s.part(row, 2),
		candidate: s.part(row, 3),
		logistic:  s.parts(row, 0, 3),
		all:       row,
	}
}

// lstmCarried returns the carried parts of a state, or of its errors.
func lstmCarried(s *Step, row []float32) (output, memory []float32) {
	return s.part(row, 0), s.part(row, 1)
}

// lstmKept returns the other parts of the state.
func lstmKept(s *Step) (gates lstmGates, tanhMemory []float32) {
	return lstmGatesOf(s, s.parts(s.State, 2, 4)), s.part(s.State, 6)
}

func lstmForward(s *Step, net Net) {
	output, memory := lstmCarried(s, s.State)
	gates, tanhMemory := lstmKept(s)
	_, previousMemory := lstmCarried(s, s.Previous)

	f32.Add(gates.all, net.Token, net.Context)
	f32.SigmoidInPlace(gates.logistic)
	f32.TanhInPlace(gates.candidate)
	f32.Mul(memory, gates.forget, previousMemory)
	f32.MulAdd(memory, gates.input, gates.candidate)
	f32.Tanh(tanhMemory, memory)
	f32.Mul(output, gates.output, tanhMemory)
}

func lstmBackward(s *Step, e *Errors) {
	gates, tanhMemory := lstmKept(s)
	_, previousMemory := lstmCarried(s, s.Previous)
	byOutput, byMemory := lstmCarried(s, e.State)
	_, byPreviousMemory := lstmCarried(s, e.Previous)
	byNet := lstmGatesOf(s, e.Net.Token)

	// The memory's error comes from the next step, and through this step's output.
	throughOutput := byNet.candidate // free until it is set below
	tanhSlope(throughOutput, tanhMemory)
	scale(throughOutput, gates.output)
	f32.MulAdd(byMemory, throughOutput, byOutput)
	f32.MulAdd(byPreviousMemory, byMemory, gates.forget)

	sigmoidSlope(byNet.logistic, gates.logistic)
	tanhSlope(byNet.candidate, gates.candidate)
	scale(byNet.input, gates.candidate)
	scale(byNet.input, byMemory)
	scale(byNet.forget, previousMemory)
	scale(byNet.forget, byMemory)
	scale(byNet.output, tanhMemory)
	scale(byNet.output, byOutput)
	scale(byNet.candidate, gates.input)
	scale(byNet.candidate, byMemory)
	copy(e.Net.Context, e.Net.Token)
}
