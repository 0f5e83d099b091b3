package recurrent

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"patois/learners"
	"patois/learners/acceptance"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/recurrent/kernel"
)

// A description is a network as JSON. The units are the boundary, Words, then MeaningTokens.
type description struct {
	Hidden        int       `json:"hidden"`
	Words         []string  `json:"words"`
	MeaningTokens []string  `json:"meaning_tokens"`
	MaxLength     int       `json:"max_length"`
	Feedback      bool      `json:"feedback,omitempty"`
	FittedRatio   *float64  `json:"accept_ratio,omitempty"`
	Curve         []float64 `json:"curve"`
	// Weights holds each matrix by rows.
	Weights map[string][][]float32 `json:"weights"`
}

type namedMatrix struct {
	name string
	kernel.Matrix
}

// named lists the matrices, with those of each gate apart and without their padding.
func (w *weights) named() []namedMatrix {
	var matrices []namedMatrix
	for g, gate := range w.cell.Gates {
		matrices = append(matrices,
			namedMatrix{gate.Prefix + "input", w.gate(w.input, g)},
			namedMatrix{gate.Prefix + "recurrent", w.gate(w.recurrent, g)},
			namedMatrix{gate.Prefix + "hidden_bias", w.gate(w.hiddenBias, g)})
	}
	return append(matrices, namedMatrix{"output", w.output}, namedMatrix{"output_bias", w.outputBias})
}

// Describe returns JSON that holds every weight exactly.
func (n *network) Describe() string {
	d := description{
		Hidden:        n.weights.hidden(),
		Words:         n.words[1:n.sayable],
		MeaningTokens: n.words[n.sayable:],
		MaxLength:     n.maxLength,
		Feedback:      n.feedback,
		FittedRatio:   n.fittedRatio,
		Curve:         n.curve,
		Weights:       map[string][][]float32{},
	}
	for _, m := range n.weights.named() {
		for i := range m.Rows {
			d.Weights[m.name] = append(d.Weights[m.name], m.Row(i))
		}
	}
	text, _ := json.Marshal(d) // it fails only on numbers that are not finite, and a network has none
	return string(text)
}

// Restore makes the network that text describes. It keeps its own size and feedback, and its fitted
// accept ratio unless the parameters give one.
func (l learner) Restore(text string, _ *random.Stream) (learners.Speaker, error) {
	var d description
	if err := json.Unmarshal([]byte(text), &d); err != nil {
		return nil, fmt.Errorf("not the JSON description of a network: %w", err)
	}
	n := &network{
		encoder:     encoder{vocabulary: newVocabulary(d.Words, d.MeaningTokens), feedback: d.Feedback},
		acceptRatio: acceptance.Ratio(l.AcceptRatio, d.FittedRatio),
		fittedRatio: d.FittedRatio,
		maxLength:   d.MaxLength,
		curve:       d.Curve,
	}
	if err := d.check(n.vocabulary); err != nil {
		return nil, err
	}
	if err := l.checkSize(len(n.words), d.Hidden); err != nil {
		return nil, errors.New(err.Error()) // the fault is the text's, not the parameter's
	}
	n.weights = newWeights(l.cell, len(n.words), d.Hidden)
	if err := n.weights.set(d.Weights); err != nil {
		return nil, err
	}
	return n, nil
}

// check finds any fault outside the weights. v is the vocabulary made from d.
func (d *description) check(v *vocabulary) error {
	tokens := slices.Concat(d.Words, d.MeaningTokens)
	notToken := func(word string) bool { return !language.Phrase(word).Valid() || language.Phrase(word).Len() != 1 }
	switch {
	case !slices.Equal(v.words[1:], tokens) || slices.ContainsFunc(tokens, notToken):
		return errors.New("words and meaning_tokens must each be sorted tokens, with none given twice")
	case d.Hidden < 1 || d.Hidden != len(d.Weights["output"]):
		return errors.New("hidden must be at least 1, and the number of rows of output weights")
	case d.MaxLength < 1 || d.MaxLength > language.MaxLength:
		return fmt.Errorf("max_length must be from 1 to %d", language.MaxLength)
	case d.FittedRatio != nil && (*d.FittedRatio < 0 || *d.FittedRatio > 1):
		return errors.New("accept_ratio must be from 0 to 1")
	}
	return nil
}

// set copies each matrix from the rows under its name.
func (w *weights) set(matrices map[string][][]float32) error {
	for _, m := range w.named() {
		rows, present := matrices[m.name]
		if !present {
			return fmt.Errorf("it has no %s weights; is it the state of another kind of network?", m.name)
		}
		wrongLength := func(row []float32) bool { return len(row) != m.Cols }
		if len(rows) != m.Rows || slices.ContainsFunc(rows, wrongLength) {
			return fmt.Errorf("the %s weights must be %d rows of %d numbers", m.name, m.Rows, m.Cols)
		}
		for i, row := range rows {
			copy(m.Row(i), row)
		}
	}
	if !w.bounded() {
		return fmt.Errorf("the weights are too large: their Euclidean length must be under %g", maxNorm)
	}
	return nil
}
