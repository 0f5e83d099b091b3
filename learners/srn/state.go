package srn

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/srn/kernel"
)

// A description is a network as JSON. The units are the boundary, Words, then MeaningTokens.
type description struct {
	Hidden        int       `json:"hidden"`
	Words         []string  `json:"words"`
	MeaningTokens []string  `json:"meaning_tokens"`
	MaxLength     int       `json:"max_length"`
	Curve         []float64 `json:"curve"`
	// Weights holds each matrix by rows.
	Weights map[string][][]float32 `json:"weights"`
}

type namedMatrix struct {
	name string
	kernel.Matrix
}

func (w *weights) named() []namedMatrix {
	return []namedMatrix{
		{"input", w.input}, {"recurrent", w.recurrent}, {"hidden_bias", w.hiddenBias},
		{"output", w.output}, {"output_bias", w.outputBias},
	}
}

// Describe returns JSON that holds every weight exactly.
func (n *network) Describe() string {
	d := description{n.weights.hidden(), n.words[1:n.sayable], n.words[n.sayable:], n.maxLength, n.curve, map[string][][]float32{}}
	for _, m := range n.weights.named() {
		for i := range m.Rows {
			d.Weights[m.name] = append(d.Weights[m.name], m.Row(i))
		}
	}
	text, _ := json.Marshal(d) // it fails only on numbers that are not finite, and a network has none
	return string(text)
}

// Restore makes the network that text describes. It keeps its own size, and takes accept_ratio from
// the parameters.
func (l *learner) Restore(text string, _ *random.Stream) (learners.Speaker, error) {
	n, err := l.restore(text)
	if err != nil {
		return nil, err
	}
	return n, nil
}

func (l *learner) restore(text string) (*network, error) {
	var d description
	if err := json.Unmarshal([]byte(text), &d); err != nil {
		return nil, fmt.Errorf("not the JSON description of a network: %w", err)
	}
	n := &network{vocabulary: newVocabulary(d.Words, d.MeaningTokens), acceptRatio: l.AcceptRatio, maxLength: d.MaxLength, curve: d.Curve}
	notToken := func(word string) bool { return !language.Phrase(word).Valid() || language.Phrase(word).Len() != 1 }
	switch {
	case !slices.Equal(n.words[1:], slices.Concat(d.Words, d.MeaningTokens)) || slices.ContainsFunc(n.words[1:], notToken):
		return nil, errors.New("words and meaning_tokens must each be sorted tokens, with none given twice")
	case d.Hidden < 1 || d.Hidden != len(d.Weights["recurrent"]):
		return nil, errors.New("hidden must be at least 1, and the number of rows of recurrent weights")
	case d.MaxLength < 1 || d.MaxLength > language.MaxLength:
		return nil, fmt.Errorf("max_length must be from 1 to %d", language.MaxLength)
	}
	if err := checkSize(len(n.words), d.Hidden); err != nil {
		return nil, errors.New(err.Error()) // the fault is the text's, not the parameter's
	}
	n.weights = newWeights(len(n.words), d.Hidden)
	for _, m := range n.weights.named() {
		rows := d.Weights[m.name]
		if len(rows) != m.Rows || slices.ContainsFunc(rows, func(row []float32) bool { return len(row) != m.Cols }) {
			return nil, fmt.Errorf("the %s weights must be %d rows of %d numbers", m.name, m.Rows, m.Cols)
		}
		for i, row := range rows {
			copy(m.Row(i), row)
		}
	}
	if !n.weights.bounded() {
		return nil, fmt.Errorf("the weights are too large: their Euclidean length must be under %g", maxNorm)
	}
	return n, nil
}
