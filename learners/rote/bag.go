package rote

import (
	"cmp"
	"iter"
	"slices"

	"patois/learners/language"
	"patois/learners/random"
)

// An entry is an utterance, with the number of times that it was heard.
type entry struct {
	*language.Utterance
	count int
}

// compare orders utterances by meaning, and then by form.
func compare(a, b *language.Utterance) int {
	if a.Meaning != b.Meaning {
		return cmp.Compare(a.Meaning, b.Meaning)
	}
	return cmp.Compare(a.Form, b.Form)
}

// A bag holds the entries of distinct utterances, in order, and nil is the empty one. It is a search tree
// that is never changed, so a bag with one more utterance shares nearly all of it.
type bag struct {
	entry
	before, after *bag
	// distinct is the number of entries, and total the sum of their counts.
	distinct, total int
}

// bagOf takes entries that are in order.
func bagOf(entries []entry) *bag {
	if len(entries) == 0 {
		return nil
	}
	middle := len(entries) / 2
	return join(bagOf(entries[:middle]), entries[middle], bagOf(entries[middle+1:]))
}

func join(before *bag, e entry, after *bag) *bag {
	return &bag{e, before, after, before.len() + 1 + after.len(), before.size() + e.count + after.size()}
}

// len returns the number of entries.
func (b *bag) len() int {
	if b == nil {
		return 0
	}
	return b.distinct
}

// size returns the sum of the counts.
func (b *bag) size() int {
	if b == nil {
		return 0
	}
	return b.total
}

// entries yields them in order.
func (b *bag) entries(yield func(entry) bool) { b.walk(&language.Utterance{}, yield) }

// from yields, in order, the entries that do not come before first.
func (b *bag) from(first *language.Utterance) iter.Seq[entry] {
	return func(yield func(entry) bool) { b.walk(first, yield) }
}

func (b *bag) walk(first *language.Utterance, yield func(entry) bool) (more bool) {
	switch {
	case b == nil:
		return true
	case compare(b.Utterance, first) < 0:
		return b.after.walk(first, yield)
	}
	return b.before.walk(first, yield) && yield(b.entry) && b.after.walk(first, yield)
}

// with returns the bag that also has an entry, whose count is added to any that the utterance has.
func (b *bag) with(added entry) *bag {
	if b == nil {
		return join(nil, added, nil)
	}
	before, e, after := b.before, b.entry, b.after
	switch compare(added.Utterance, e.Utterance) {
	case -1:
		before = before.with(added)
	case 0:
		e.count += added.count
	case 1:
		after = after.with(added)
	}
	next := join(before, e, after)
	unbalanced := 4*max(before.len(), after.len()) > 3*next.len()
	if unbalanced {
		return bagOf(slices.Collect(next.entries))
	}
	return next
}

func (b *bag) timesHeard(u *language.Utterance) int {
	for b != nil {
		switch compare(u, b.Utterance) {
		case -1:
			b = b.before
		case 0:
			return b.count
		case 1:
			b = b.after
		}
	}
	return 0
}

// draw returns an utterance in proportion to its count.
func (b *bag) draw(rng *random.Stream) *language.Utterance {
	point := rng.IntN(b.total)
	for {
		start := b.before.size()
		switch {
		case point < start:
			b = b.before
		case point < start+b.count:
			return b.Utterance
		default:
			point -= start + b.count
			b = b.after
		}
	}
}

// commonest returns the utterances with the highest count.
func (b *bag) commonest() []*language.Utterance {
	var best []*language.Utterance
	most := 0
	for e := range b.entries {
		if e.count > most {
			best = nil
			most = e.count
		}
		if e.count == most {
			best = append(best, e.Utterance)
		}
	}
	return best
}
