package language

import "slices"

// Distinct lists each utterance once, in order of appearance, so that utterances[i] has the form and the
// meaning of distinct[numbers[i]].
func Distinct(utterances []*Utterance) (distinct []*Utterance, numbers []uint32) {
	c := BorrowCounter(len(utterances))
	defer c.GiveBack()
	numbers = make([]uint32, len(utterances))
	for i, u := range utterances {
		numbers[i] = uint32(c.number(u))
	}
	return slices.Clone(c.distinct), numbers
}
