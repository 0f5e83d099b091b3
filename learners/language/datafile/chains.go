package datafile

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"patois/learners/language"
)

// MaxChainItems bounds the items of all chains together.
const MaxChainItems = 1_000_000

// ChainsLayout is that of a table of what people produced in transmission chains.
var ChainsLayout = Layout{
	Items:    "items",
	Required: []string{Chain, Generation, Form},
	Optional: []string{Meaning, Count},
	Unnamed:  [][]string{},
}

// A place is a line of a table.
type place struct {
	table *Table
	line  int
}

// A production is the items of one generation of a chain, with where the first was found.
type production struct {
	place
	items []*language.Utterance
}

// ChainsOf returns the chains of some tables, sorted by name. Each has two generations or more, with no gap.
func ChainsOf(tables []*Table, splitting Splitting) ([]language.Chain, error) {
	byChain := map[string]map[int]*production{}
	room := MaxChainItems
	for _, t := range tables {
		if err := t.CheckSameRoles(tables[0], Meaning); err != nil {
			return nil, err
		}
		for _, row := range t.Rows {
			generation, items, err := t.itemsOf(row, splitting, room)
			if err != nil {
				return nil, err
			}
			if len(items) == 0 {
				t.Skipped["no words, or a count of 0"]++
				continue
			}
			room -= len(items)
			name := t.Cell(row, Chain)
			if byChain[name] == nil {
				byChain[name] = map[int]*production{}
			}
			if byChain[name][generation] == nil {
				byChain[name][generation] = &production{place: place{t, row.Line}}
			}
			byChain[name][generation].items = append(byChain[name][generation].items, items...)
		}
	}
	if len(byChain) == 0 {
		return nil, tables[0].NothingLeft()
	}
	var chains []language.Chain
	for _, name := range slices.Sorted(maps.Keys(byChain)) {
		chain, err := chainOf(name, byChain[name])
		if err != nil {
			return nil, err
		}
		chains = append(chains, chain)
	}
	return chains, nil
}

// itemsOf returns a row's generation, and its utterance as often as it counts, which may be at most room.
func (t *Table) itemsOf(row Row, splitting Splitting, room int) (int, []*language.Utterance, error) {
	const maxGeneration = 1e9
	cell := t.Cell(row, Generation)
	generation, err := strconv.ParseFloat(cell, 64)
	if err != nil || generation != math.Trunc(generation) || math.Abs(generation) > maxGeneration {
		return 0, nil, t.Blame(row.Line, "the generation %s must be a whole number", excerpt(cell))
	}
	u, err := t.Utterance(row, Form, splitting)
	if err != nil || u.Silent() {
		return 0, nil, err
	}
	count, err := t.count(row, MaxLines)
	if err != nil {
		return 0, nil, err
	}
	if count > room {
		return 0, nil, t.Blame(row.Line, "past the limit of %d items in all chains", MaxChainItems)
	}
	return int(generation), slices.Repeat([]*language.Utterance{u}, count), nil
}

func chainOf(name string, byGeneration map[int]*production) (language.Chain, error) {
	numbers := slices.Sorted(maps.Keys(byGeneration))
	chain := language.Chain{Name: name, First: numbers[0]}
	for i, number := range numbers {
		p := byGeneration[number]
		if len(numbers) == 1 {
			return chain, p.table.Blame(p.line,
				"the chain %s has only generation %d, so nothing in it was learned from anything", excerpt(name), number)
		}
		if number != chain.First+i {
			return chain, p.table.Blame(p.line, "the chain %s has generation %d, but no generation %d to learn from",
				excerpt(name), number, number-1)
		}
		chain.Generations = append(chain.Generations, p.items)
	}
	return chain, nil
}
