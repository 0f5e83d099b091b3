package cell

import "github.com/tphakala/simd/f32"

// Elman is the cell of Elman's (1990) simple recurrent network: output = tanh(token + context).
var Elman = &Cell{Gates: []Gate{{}}, Carried: 1, Parts: 1, Forward: elmanForward, Backward: elmanBackward}

func elmanForward(s *Step, net Net) {
	f32.Add(s.State, net.Context, net.Token)
	f32.TanhInPlace(s.State)
}

func elmanBackward(s *Step, e *Errors) {
	tanhSlope(e.Net.Token, s.State)
	scale(e.Net.Token, e.State)
	copy(e.Net.Context, e.Net.Token)
}
