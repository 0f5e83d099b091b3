package record

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
)

// A Chain is what the people of one transmission chain produced.
type Chain struct {
	Name string `json:"name"`
	// First is the number that the data gives to its first generation. The others follow it.
	First       int          `json:"first"`
	Generations []Production `json:"generations"`
}

// A Production is the items of one generation of a chain, in the data's order.
type Production struct {
	Forms []string `json:"forms"`
	// Meanings has that of each form, if the data has meanings.
	Meanings []string `json:"meanings,omitempty"`
}

// Scores are what a learner made of a chain. Each list has an entry for each item after the first
// generation, which is a mean over the learner's children.
type Scores struct {
	// LogProbs is empty for a learner that gives no probabilities, and Accepted for one that does.
	LogProbs Floats `json:"log_probs,omitempty"`
	Accepted Floats `json:"accepted,omitempty"`
}

// The columns of a run that scores a chain.
const (
	// Children is the number that the scores are a mean over.
	Children = "children"
	// MeanLogProb is over the items that have a probability, and ImpossibleItems the share of the others.
	MeanLogProb     = "mean_log_prob"
	ImpossibleItems = "impossible"
	// AcceptedItems and AcceptedFoils are shares. Only a learner without probabilities has them.
	AcceptedItems = "accepted"
	AcceptedFoils = "foils_accepted"
)

// Floats are stored exactly, infinite ones too, as their little-endian bytes in base 64.
type Floats []float64

// MarshalText implements [encoding.TextMarshaler].
func (f Floats) MarshalText() ([]byte, error) {
	data, err := binary.Append(nil, binary.LittleEndian, []float64(f))
	return base64.StdEncoding.AppendEncode(nil, data), err
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *Floats) UnmarshalText(text []byte) error {
	const bytesEach = 8
	data, badText := base64.StdEncoding.AppendDecode(nil, text)
	*f = make(Floats, len(data)/bytesEach)
	return errors.Join(badText, binary.Read(bytes.NewReader(data), binary.LittleEndian, []float64(*f)))
}
