package language

import (
	"slices"
	"strings"
	"sync"
	"unsafe"

	"patois/learners/language/hashed"
)

// A Counter makes listings, one after another. Equal utterances are one pointer in all of them, so that an
// edit which many listings have is allocated only once. It is not safe for concurrent use.
type Counter struct {
	// numbering has every utterance that it has met.
	numbering
	// guesses has, by a hash of an utterance's address, a number that may be its own. A sample mostly repeats
	// the very same utterances, whose text then needs no hashing.
	guesses [1 << 12]uint32

	// listed and weights are those of the listing that is being made.
	listed  []*Utterance
	weights []float64
	// Entries are counted across all listings. finished is the count in earlier ones, and latest[n] the position of
	// utterance n's latest entry, or -1.
	finished int
	latest   []int

	text []byte
}

var counters = sync.Pool{New: func() any { return new(Counter) }}

// BorrowCounter returns one that has met no utterance, with room for about so many.
func BorrowCounter(utterances int) *Counter {
	const mostRoom = 1 << 14
	c := counters.Get().(*Counter)
	c.index.Reset(min(utterances, mostRoom))
	return c
}

// GiveBack lets the counter's memory be used again. Its listings stay valid.
func (c *Counter) GiveBack() {
	c.finishListing()
	clear(c.distinct)
	c.distinct = c.distinct[:0]
	c.latest = c.latest[:0]
	counters.Put(c)
}

// Add gives u some more weight in the next listing, unless it is silent.
func (c *Counter) Add(u *Utterance, weight float64) {
	if !u.Silent() {
		c.weigh(c.number(u), weight)
	}
}

// AddText is Add for the utterance with a form, which is not empty, and a meaning. It keeps only a copy
// of the form.
func (c *Counter) AddText(form, meaning Phrase, weight float64) {
	u := Utterance{Form: form, Meaning: meaning}
	hash := hashOf(&u)
	number := c.find(&u, hash)
	if number < 0 {
		copied := Phrase(strings.Clone(string(form)))
		number = c.insert(&Utterance{Form: copied, Meaning: meaning}, hash)
	}
	c.weigh(number, weight)
}

// AddEdited is AddText for u with an edit to its form. It adds nothing if the edit changes nothing.
func (c *Counter) AddEdited(u *Utterance, edit Edit, weight float64) {
	c.text = edit.appendTo(c.text[:0], u.Form)
	form := Phrase(unsafe.String(unsafe.SliceData(c.text), len(c.text))) // no copy, so it lasts until the next edit
	if form != u.Form {
		c.AddText(form, u.Meaning, weight)
	}
}

// Listing returns what has been added since the last one, in the order that it first came.
func (c *Counter) Listing() *Listing {
	defer c.finishListing()
	return newListing(slices.Clone(c.listed), slices.Clone(c.weights))
}

func (c *Counter) finishListing() {
	c.finished += len(c.listed)
	clear(c.listed)
	c.listed = c.listed[:0]
	c.weights = c.weights[:0]
}

// weigh adds weight to the utterance with a number, which it lists first if need be.
func (c *Counter) weigh(number int, weight float64) {
	entry := c.latest[number] - c.finished
	if entry >= 0 {
		c.weights[entry] += weight
		return
	}
	c.latest[number] = c.finished + len(c.listed)
	c.listed = append(c.listed, c.distinct[number])
	c.weights = append(c.weights, weight)
}

// number returns that of u, which is the next if u is new.
func (c *Counter) number(u *Utterance) int {
	address := uint64(uintptr(unsafe.Pointer(u)))
	guess := &c.guesses[hashed.Fold(address)%uint32(len(c.guesses))]
	if int(*guess) < len(c.distinct) && c.distinct[*guess] == u {
		return int(*guess)
	}
	hash := hashOf(u)
	number := c.find(u, hash)
	if number < 0 {
		number = c.insert(u, hash)
	}
	*guess = uint32(number)
	return number
}

// insert gives the next number to an utterance that has none.
func (c *Counter) insert(u *Utterance, hash uint32) int {
	c.distinct = append(c.distinct, u)
	c.latest = append(c.latest, -1)
	c.index.Add(hash)
	return len(c.distinct) - 1
}
