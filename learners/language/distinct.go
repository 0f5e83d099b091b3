package language

import (
	"slices"
	"sync"
	"unsafe"
)

// Distinct lists each utterance once, in order of appearance, so that utterances[i] has the form and the
// meaning of distinct[numbers[i]].
func Distinct(utterances []*Utterance) (distinct []*Utterance, numbers []uint32) {
	t := borrowTally(len(utterances))
	defer t.giveBack()
	numbers = make([]uint32, len(utterances))
	for i, u := range utterances {
		numbers[i] = uint32(t.number(u))
	}
	return slices.Clone(t.distinct), numbers
}

// A tally is a numbering that is being made. Its memory is used again once it is given back.
type tally struct {
	numbering
	// weights has one for each number.
	weights []float64
	// recent has some numbers by the utterance's address, modulo a prime. A sample mostly repeats the very same
	// utterances, whose text then needs no hashing.
	recent [251]struct {
		utterance *Utterance
		number    int
	}
}

var tallies = sync.Pool{New: func() any { return new(tally) }}

// borrowTally returns an empty one for about so many utterances.
func borrowTally(utterances int) *tally {
	const mostRoom = 1 << 14
	t := tallies.Get().(*tally)
	t.index.Reset(min(utterances, mostRoom))
	return t
}

func (t *tally) giveBack() {
	clear(t.distinct)
	clear(t.recent[:])
	t.distinct = t.distinct[:0]
	t.weights = t.weights[:0]
	tallies.Put(t)
}

// number returns that of u, which is the next if u is new.
func (t *tally) number(u *Utterance) int {
	address := uintptr(unsafe.Pointer(u))
	recent := &t.recent[address%uintptr(len(t.recent))]
	if recent.utterance == u {
		return recent.number
	}
	hash := hashOf(u)
	number := t.find(u, hash)
	if number < 0 {
		number = t.insert(u, hash)
	}
	recent.utterance = u
	recent.number = number
	return number
}

// insert gives the next number to an utterance that has none.
func (t *tally) insert(u *Utterance, hash uint32) int {
	t.distinct = append(t.distinct, u)
	t.weights = append(t.weights, 0)
	t.index.Add(hash)
	return len(t.distinct) - 1
}

// addForm adds weight to the utterance that has only that form.
func (t *tally) addForm(form Phrase, weight float64) {
	u := Utterance{Form: form}
	hash := hashOf(&u)
	number := t.find(&u, hash)
	if number < 0 {
		number = t.insert(&Utterance{Form: form}, hash)
	}
	t.weights[number] += weight
}
