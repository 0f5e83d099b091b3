package datafile

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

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

// A production is the items of one generation of a chain, with the row that gave the first.
type production struct {
	table *Table
	first Row
	items []*language.Utterance
}

func (p *production) blame(format string, args ...any) error {
	return p.table.Blame(p.first.Line, format, args...)
}

// productions has them by the chain's name, and then by generation.
type productions map[string]map[int]*production

// ChainsOf returns the chains of some tables, sorted by name. Each has two generations or more, with no gap.
func ChainsOf(tables []*Table, splitting Splitting) ([]language.Chain, error) {
	byChain := productions{}
	room := MaxChainItems
	for _, t := range tables {
		if err := cmp.Or(t.CheckSameRoles(tables[0], Meaning), t.refuseMissingForms()); err != nil {
			return nil, err
		}
		conditions := columnsCalled(t.Header, "condition", "experiment")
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
			p := byChain.at(t, row, generation)
			if err := p.refuseOtherChain(t, row, conditions); err != nil {
				return nil, err
			}
			p.items = append(p.items, items...)
		}
	}
	if len(byChain) == 0 {
		return nil, tables[0].NothingLeft()
	}
	return byChain.chains()
}

// at returns the production that a row belongs to, which it starts if it is the first.
func (all productions) at(t *Table, row Row, generation int) *production {
	name := t.Cell(row, Chain)
	if all[name] == nil {
		all[name] = map[int]*production{}
	}
	if all[name][generation] == nil {
		all[name][generation] = &production{table: t, first: row}
	}
	return all[name][generation]
}

// refuseOtherChain refuses a row that seems to be of another chain with the same name, as where each file or
// each condition numbers its chains from 1. conditions are the columns that name one.
func (p *production) refuseOtherChain(t *Table, row Row, conditions []int) error {
	const advice = "if these are two chains, give each its own name"
	name, generation := t.Cell(row, Chain), t.Cell(row, Generation)
	if t != p.table {
		return t.Blame(row.Line, "%s has generation %s of the chain %s too; %s, and if not, join the files",
			p.table.File, generation, language.Excerpt(name), advice)
	}
	for _, column := range conditions {
		if row.Cell(column) != p.first.Cell(column) {
			return t.Blame(row.Line,
				"generation %s of the chain %s has another %s on line %d; %s, and if not, rename that column",
				generation, language.Excerpt(name), t.Name(column), p.first.Line, advice)
		}
	}
	return nil
}

// refuseMissingForms refuses the form NA, which is how R writes a missing one, unless other forms have an N.
func (t *Table) refuseMissingForms() error {
	const missing = "NA"
	isMissing := func(row Row) bool { return t.Cell(row, Form) == missing }
	hasItsLetter := func(row Row) bool { return !isMissing(row) && strings.Contains(t.Cell(row, Form), "N") }
	first := slices.IndexFunc(t.Rows, isMissing)
	if first < 0 || slices.ContainsFunc(t.Rows, hasItsLetter) {
		return nil
	}
	return t.Blame(t.Rows[first].Line, "the form NA looks like a missing answer; delete such rows")
}

// refuseLikeNames refuses two names of chains that differ only in letter case.
func (all productions) refuseLikeNames() error {
	spellings := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		other, taken := spellings[strings.ToLower(name)]
		if taken {
			first := slices.Min(slices.Collect(maps.Keys(all[name])))
			return all[name][first].blame("the chains %s and %s differ only in letter case; "+
				"spell one chain's name alike, and give two chains unlike names",
				language.Excerpt(other), language.Excerpt(name))
		}
		spellings[strings.ToLower(name)] = name
	}
	return nil
}

// chains returns them in the order of their names.
func (all productions) chains() ([]language.Chain, error) {
	if err := all.refuseLikeNames(); err != nil {
		return nil, err
	}
	var chains []language.Chain
	for _, name := range slices.Sorted(maps.Keys(all)) {
		chain, err := chainOf(name, all[name])
		if err != nil {
			return nil, err
		}
		chains = append(chains, chain)
	}
	return chains, nil
}

// itemsOf returns a row's generation, and its utterance as often as it counts, which may be at most room.
func (t *Table) itemsOf(row Row, splitting Splitting, room int) (int, []*language.Utterance, error) {
	generation, err := t.Generation(row)
	if err != nil {
		return 0, nil, err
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
	return generation, slices.Repeat([]*language.Utterance{u}, count), nil
}

// Generation returns that of a row.
func (t *Table) Generation(row Row) (int, error) {
	const maxGeneration = 1e9
	cell := t.Cell(row, Generation)
	generation, err := strconv.ParseFloat(cell, 64)
	if err != nil || generation != math.Trunc(generation) || math.Abs(generation) > maxGeneration {
		return 0, t.Blame(row.Line, "the generation %s must be a whole number", language.Excerpt(cell))
	}
	return int(generation), nil
}

func chainOf(name string, byGeneration map[int]*production) (language.Chain, error) {
	numbers := slices.Sorted(maps.Keys(byGeneration))
	chain := language.Chain{Name: name, First: numbers[0]}
	for i, number := range numbers {
		p := byGeneration[number]
		if len(numbers) == 1 {
			return chain, p.blame("the chain %s has only generation %d, so nothing in it was learned; "+
				"if other chains start from it, repeat its rows under each of their names",
				language.Excerpt(name), number)
		}
		if number != chain.First+i {
			return chain, p.blame("the chain %s has generation %d, but no generation %d to learn from",
				language.Excerpt(name), number, number-1)
		}
		chain.Generations = append(chain.Generations, p.items)
	}
	return chain, nil
}
