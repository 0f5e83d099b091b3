package cell

import "github.com/tphakala/simd/f32"

// GRU is the gated recurrent unit of Cho et al. (2014), as PyTorch defines it:
//
//	reset, update = σ(token + context)
//	candidate     = tanh(token + reset × context)
//	output        = candidate + update × (previous output − candidate)
var GRU = &Cell{
	Gates:   []Gate{{Prefix: "reset_gate."}, {Prefix: "update_gate."}, {Prefix: "candidate."}},
	Carried: 1, Parts: 5, Forward: gruForward, Backward: gruBackward,
}

// gruGates are the parts of a row that has one for each gate.
type gruGates struct {
	reset, update, candidate []float32
	// logistic is reset and update together.
	logistic []float32
}

func gruGatesOf(s *Step, row []float32) gruGates {
	return gruGates{
		reset:     s.part(row, 0),
		update:    s.part(row, 1),
		candidate: s.part(row, 2),
		logistic:  s.parts(row, 0, 2),
	}
}

// gruState returns the parts of the state. context is the candidate's net input from the context.
func gruState(s *Step) (output []float32, gates gruGates, context []float32) {
	return s.part(s.State, 0), gruGatesOf(s, s.parts(s.State, 1, 3)), s.part(s.State, 4)
}

func gruForward(s *Step, net Net) {
	output, gates, context := gruState(s)
	fromToken := gruGatesOf(s, net.Token)
	fromContext := gruGatesOf(s, net.Context)

	f32.Add(gates.logistic, fromToken.logistic, fromContext.logistic)
	f32.SigmoidInPlace(gates.logistic)
	copy(context, fromContext.candidate)
	f32.FMA(gates.candidate, gates.reset, context, fromToken.candidate)
	f32.TanhInPlace(gates.candidate)
	f32.Sub(output, s.part(s.Previous, 0), gates.candidate)
	f32.FMA(output, gates.update, output, gates.candidate)
}

func gruBackward(s *Step, e *Errors) {
	_, gates, context := gruState(s)
	byToken := gruGatesOf(s, e.Net.Token)
	byContext := gruGatesOf(s, e.Net.Context)

	// The update gate divides the error between the previous output and the candidate.
	f32.MulAdd(e.Previous, e.State, gates.update)
	candidateShare := byToken.update // free until it is set below
	f32.Affine(candidateShare, gates.update, -1, 1)
	byCandidate := e.State
	scale(byCandidate, candidateShare)

	f32.Sub(byToken.update, s.part(s.Previous, 0), gates.candidate)
	scale(byToken.update, gates.update)
	scale(byToken.update, byCandidate)

	tanhSlope(byToken.candidate, gates.candidate)
	scale(byToken.candidate, byCandidate)
	f32.Mul(byContext.candidate, byToken.candidate, gates.reset)

	sigmoidSlope(byToken.reset, gates.reset)
	scale(byToken.reset, context)
	scale(byToken.reset, byToken.candidate)
	copy(byContext.logistic, byToken.logistic)
}
