// Package hashed finds items by a hash that the caller already has. Unlike a map, its memory can be
// used again, and it lets the inducer hash every prefix of a sentence in one pass and keep a sentence's hash.
package hashed

import (
	"math/bits"
	"slices"
)

// An Index numbers items from 0 as they are added; the caller keeps the items, and compares them:
//
//	for i := index.First(hash); i >= 0; i = index.Next(i) { if items[i] == wanted { … } }
//
// It must be Reset before use.
type Index struct {
	// Each bucket begins a list of items, latest first, which goes on through links.
	// A bucket or a link's next is 1 + an item's number, or 0 at the end of the list.
	buckets []int32
	// links has one for each item.
	links []link
}

type link struct {
	hash uint32
	next int32
}

// Fold reduces a number whose bits are poorly mixed to a hash.
func Fold(n uint64) uint32 { return uint32((n ^ n>>29) * 0x9e3779b97f4a7c15 >> 32) }

// Reset empties x, and makes room for about that many items.
func (x *Index) Reset(expected int) {
	size := 4 << bits.Len(uint(expected)) // a power of two, so that a mask finds a bucket
	x.buckets = slices.Grow(x.buckets[:0], size)[:size]
	clear(x.buckets)
	x.links = x.links[:0]
}

// Add numbers a new item.
func (x *Index) Add(hash uint32) {
	if 2*len(x.links) == len(x.buckets) {
		x.grow()
	}
	bucket := &x.buckets[hash&uint32(len(x.buckets)-1)]
	x.links = append(x.links, link{hash, *bucket})
	*bucket = int32(len(x.links))
}

func (x *Index) grow() {
	links := x.links
	x.Reset(len(links))
	for _, l := range links {
		x.Add(l.hash)
	}
}

// First returns the latest item with that hash, or -1.
func (x *Index) First(hash uint32) int {
	return x.seek(x.buckets[hash&uint32(len(x.buckets)-1)], hash)
}

// Next returns the latest item before i that has its hash, or -1.
func (x *Index) Next(i int) int { return x.seek(x.links[i].next, x.links[i].hash) }

// seek returns the first item with that hash in the list that goes on from at, or -1.
func (x *Index) seek(at int32, hash uint32) int {
	for at != 0 && x.links[at-1].hash != hash {
		at = x.links[at-1].next
	}
	return int(at) - 1
}

// Clone returns a copy that shares no memory with x.
func (x *Index) Clone() Index { return Index{slices.Clone(x.buckets), slices.Clone(x.links)} }
