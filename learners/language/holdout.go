package language

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"patois/learners/random"
)

// holdOutDraws is the number of utterances that stand for a language which is too large to list.
const holdOutDraws = maxListed

// HoldOut picks a share of a source's distinct utterances: at least one, and never all. It picks none
// from a source that has only one. The choice depends on the seed and the utterances alone, so it is
// the same for a corpus and a grammar of one language.
func HoldOut(source Source, share float64, seed uint64) (*Listing, error) {
	whole := source.List()
	if whole == nil {
		drawn, err := Draw(source, holdOutDraws, seed)
		if err != nil {
			return nil, err
		}
		whole = Count(drawn)
	}
	rank := make(map[*Utterance]uint64, whole.Len())
	for _, u := range whole.Utterances {
		rank[u] = random.Derive(seed, random.Label(string(u.Form)), random.Label(string(u.Meaning)))
	}
	shuffled := slices.SortedFunc(slices.Values(whole.Utterances), func(a, b *Utterance) int {
		return cmp.Compare(rank[a], rank[b])
	})
	count := HeldOutCount(whole.Len(), share)
	return whole.Filter(Count(shuffled[:count]).Holds), nil
}

// HeldOutCount returns how many of so many distinct utterances [HoldOut] picks.
func HeldOutCount(distinct int, share float64) int {
	count := int(math.Round(share * float64(distinct)))
	return min(max(count, 1), max(distinct-1, 0))
}

// Without returns a source that never says the held-out utterances. A corpus stays a corpus, in order.
func Without(source Source, heldOut *Listing) Source {
	corpus, ok := source.(*Corpus)
	if ok {
		return &Corpus{Utterances: slices.DeleteFunc(slices.Clone(corpus.Utterances), heldOut.Holds)}
	}
	whole := source.List()
	if whole == nil {
		return remainder{source, heldOut}
	}
	return whole.Filter(func(u *Utterance) bool { return !heldOut.Holds(u) })
}

// A remainder is a source that is too large to list, less some utterances.
type remainder struct {
	Source
	heldOut *Listing
}

// Sample draws again whenever an utterance is held out.
func (r remainder) Sample(rng *random.Stream) (*Utterance, error) {
	const mostDraws = 1_000_000
	for range mostDraws {
		u, err := r.Source.Sample(rng)
		if err != nil || !r.heldOut.Holds(u) {
			return u, err
		}
	}
	return nil, errors.New("nearly all that the source says is held out")
}

func (r remainder) Holds(u *Utterance) bool { return !r.heldOut.Holds(u) && r.Source.Holds(u) }

// AlsoHolding returns a source that says what source does, and holds heldOut too, unless that is nil.
func AlsoHolding(source Source, heldOut *Listing) Source {
	if heldOut == nil {
		return source
	}
	return withHeldOut{source, heldOut}
}

type withHeldOut struct {
	Source
	heldOut *Listing
}

func (w withHeldOut) Holds(u *Utterance) bool { return w.heldOut.Holds(u) || w.Source.Holds(u) }
