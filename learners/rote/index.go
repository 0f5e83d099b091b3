package rote

import (
	"maps"

	"patois/learners/language"
)

// An index has a bag for each meaning, or for each form. Its maps are never changed.
type index struct {
	// recent has the bags that have replaced those of older. It is kept small, as each update copies it.
	older, recent map[language.Phrase]*bag
}

// indexOf groups entries that are in order by their key. It leaves out those whose key is empty.
func indexOf(entries []entry, key func(entry) language.Phrase) index {
	groups := map[language.Phrase][]entry{}
	for _, e := range entries {
		if key(e) != "" {
			groups[key(e)] = append(groups[key(e)], e)
		}
	}
	bags := make(map[language.Phrase]*bag, len(groups))
	for phrase, group := range groups {
		bags[phrase] = bagOf(group)
	}
	return index{older: bags}
}

func (x index) get(key language.Phrase) *bag {
	b, ok := x.recent[key]
	if ok {
		return b
	}
	return x.older[key]
}

func (x index) isEmpty() bool { return len(x.older) == 0 && len(x.recent) == 0 }

// with returns the index in which the bag of a key has an entry added.
func (x index) with(key language.Phrase, e entry) index {
	if key == "" {
		return x
	}
	recent := make(map[language.Phrase]*bag, len(x.recent)+1)
	maps.Copy(recent, x.recent)
	recent[key] = x.get(key).with(e)
	if len(recent)*len(recent) <= len(x.older) {
		return index{x.older, recent}
	}
	merged := maps.Clone(x.older)
	maps.Copy(merged, recent)
	return index{older: merged}
}
