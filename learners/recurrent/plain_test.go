package recurrent

import (
	"math"
	"slices"

	"patois/learners/recurrent/cell"
)

// plain is a network written the slow and obvious way, in float64.
type plain struct {
	cell    *cell.Cell
	weights map[string][][]float64
}

func plainOf(w *weights) plain {
	p := plain{cell: w.cell, weights: map[string][][]float64{}}
	for _, m := range w.named() {
		for i := range m.Rows {
			row := make([]float64, m.Cols)
			for j, x := range m.Row(i) {
				row[j] = float64(x)
			}
			p.weights[m.name] = append(p.weights[m.name], row)
		}
	}
	return p
}

// A plainState has only the LSTM's memory beside its output.
type plainState struct{ output, memory []float64 }

func (p plain) start() plainState {
	zeros := make([]float64, len(p.weights["output"]))
	return plainState{zeros, zeros}
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func layer(bias []float64, weights [][]float64, from []float64) []float64 {
	net := slices.Clone(bias)
	for i, x := range from {
		for j := range net {
			net[j] += x * weights[i][j]
		}
	}
	return net
}

func (p plain) read(state plainState, inputs []unit) plainState {
	for _, input := range inputs {
		state = p.step(state, input)
	}
	return state
}

func (p plain) step(previous plainState, input unit) plainState {
	token := map[string][]float64{}
	context := map[string][]float64{}
	for _, gate := range p.cell.Gates {
		name := gate.Prefix
		token[name] = p.weights[name+"input"][input]
		context[name] = layer(p.weights[name+"hidden_bias"][0], p.weights[name+"recurrent"], previous.output)
	}
	next := plainState{slices.Clone(previous.output), slices.Clone(previous.memory)}
	for j := range next.output {
		net := func(gate string) float64 { return token[gate][j] + context[gate][j] }
		switch p.cell {
		case cell.Elman:
			next.output[j] = math.Tanh(net(""))
		case cell.GRU:
			candidate := math.Tanh(token["candidate."][j] + sigmoid(net("reset_gate."))*context["candidate."][j])
			update := sigmoid(net("update_gate."))
			next.output[j] = (1-update)*candidate + update*previous.output[j]
		case cell.LSTM:
			kept := sigmoid(net("forget_gate.")) * previous.memory[j]
			next.memory[j] = kept + sigmoid(net("input_gate."))*math.Tanh(net("candidate."))
			next.output[j] = sigmoid(net("output_gate.")) * math.Tanh(next.memory[j])
		}
	}
	return next
}

// next returns the probabilities of the first so many words.
func (p plain) next(state plainState, words int) []float64 {
	probabilities := layer(p.weights["output_bias"][0], p.weights["output"], state.output)[:words]
	total := 0.0
	for j, logit := range probabilities {
		probabilities[j] = math.Exp(logit)
		total += probabilities[j]
	}
	for j := range probabilities {
		probabilities[j] /= total
	}
	return probabilities
}

// spellOut lists the inputs and targets of an utterance, as the manual defines them.
func spellOut(s sequence) (inputs, targets []unit) {
	if len(s.meaning) == 0 {
		return append([]unit{boundary}, s.form...), append(slices.Clone(s.form), boundary)
	}
	read := s.meaning[:len(s.meaning)-1]
	cue := s.meaning[len(s.meaning)-1:]
	if len(read) > 0 {
		targets = append(slices.Clone(read[1:]), noTarget)
	}
	targets = slices.Concat(targets, s.form, []unit{boundary})
	if s.feedback {
		return slices.Concat(s.meaning, s.form), targets
	}
	return slices.Concat(read, slices.Repeat(cue, len(s.form)+1)), targets
}

// states returns the state before each input, and after the last.
func (p plain) states(inputs []unit) []plainState {
	states := []plainState{p.start()}
	for t, input := range inputs {
		states = append(states, p.step(states[t], input))
	}
	return states
}

// loss is the mean loss of a prediction, when p takes the last depth steps and frozen those before.
func (p plain) loss(frozen plain, batch []sequence, depth int) float64 {
	total, count := 0.0, 0.0
	for _, s := range batch {
		inputs, targets := spellOut(s)
		uncut := min(depth, len(inputs))
		own := p.states(inputs[:uncut])
		before := frozen.states(inputs[:len(inputs)-uncut])
		for t, target := range targets {
			if target == noTarget {
				continue
			}
			state := own[min(t+1, uncut)]
			if t >= depth {
				cut := t + 1 - depth
				state = p.read(before[cut], inputs[cut:t+1])
			}
			total -= math.Log(p.next(state, len(p.weights["output_bias"][0]))[target])
			count++
		}
	}
	return total / count
}
