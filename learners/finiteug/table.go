package finiteug

import (
	_ "embed"
	"fmt"
	"strings"

	"patois/learners/language"
)

// gibsonWexler has the eight word orders of Gibson and Wexler (1994), without embedding.
//
//go:embed gibson-wexler.tsv
var gibsonWexler []byte

// maxColumns is the most parameters that a table may have.
const maxColumns = 16

// A table gathers the rows of a file: a language, its parameters if any, and a sentence.
type table struct {
	names    []string
	settings []uint64
	forms    []language.Phrase
	contents [][]uint32

	numbers map[string]int
	places  map[language.Phrase]uint32
	seen    map[[2]uint32]bool
}

// readTable returns the family that a file lists. Languages are numbered as they first appear.
func readTable(file string, data []byte) (*family, error) {
	text, err := language.Text(file, data)
	if err != nil {
		return nil, err
	}
	parameters := 0
	for _, line := range language.Lines(text) {
		parameters = min(max(strings.Count(line, "\t")-1, 0), maxColumns)
		break
	}
	rows, err := language.ReadRows(file, data, parameters+2)
	if err != nil {
		return nil, err
	}
	if first := rows[0].Fields; strings.EqualFold(first[0], "language") || strings.EqualFold(first[parameters+1], "sentence") {
		rows = rows[1:]
	}
	t := table{numbers: map[string]int{}, places: map[language.Phrase]uint32{}, seen: map[[2]uint32]bool{}}
	for _, row := range rows {
		if err := t.add(row.Fields); err != nil {
			return nil, &language.FileError{File: file, Line: row.Line, Reason: err.Error()}
		}
	}
	f, err := t.family(parameters)
	if err != nil {
		return nil, &language.FileError{File: file, Reason: err.Error()}
	}
	return f, nil
}

func (t *table) add(fields []string) error {
	name, values, form := fields[0], fields[1:len(fields)-1], language.Tokenise(fields[len(fields)-1], false)
	if !form.Valid() {
		return fmt.Errorf("the sentence has more than %d tokens", language.MaxLength)
	}
	var setting uint64
	for i, value := range values {
		if value != "0" && value != "1" {
			return fmt.Errorf("column %d is a parameter, so it must be 0 or 1, not %q", i+2, value)
		}
		setting |= uint64(value[0]-'0') << i
	}
	g, known := t.numbers[name]
	if !known {
		if err := checkName(name); err != nil {
			return err
		}
		g, t.numbers[name] = len(t.names), len(t.names)
		t.names, t.settings, t.contents = append(t.names, name), append(t.settings, setting), append(t.contents, nil)
	}
	if t.settings[g] != setting {
		return fmt.Errorf("%s has other parameters on an earlier row", name)
	}
	place, known := t.places[form]
	if !known {
		place, t.places[form] = uint32(len(t.forms)), uint32(len(t.forms))
		t.forms = append(t.forms, form)
	}
	if len(t.names) > maxWeighed || len(t.forms) > maxSentences {
		return fmt.Errorf("a table may have %d languages and %d different sentences", maxWeighed, maxSentences)
	}
	if pair := [2]uint32{uint32(g), place}; !t.seen[pair] {
		t.seen[pair], t.contents[g] = true, append(t.contents[g], place)
	}
	return nil
}

func checkName(name string) error {
	if name == anyGrammar {
		return fmt.Errorf("no language may be named %q, which stands for a uniformly drawn one", name)
	}
	return nil
}

func (t *table) family(parameters int) (*family, error) {
	if len(t.names) < 2 {
		return nil, fmt.Errorf("a family needs at least 2 languages, and this has %d", len(t.names))
	}
	l := newListed(t.names, t.forms, t.contents)
	if parameters == 0 {
		return &l.family, nil
	}
	if len(t.names) != 1<<parameters {
		return nil, fmt.Errorf("%d parameters make %d languages, and the table has %d", parameters, 1<<parameters, len(t.names))
	}
	space := &tableSpace{l, parameters, make([]grammar, len(t.names)), t.settings}
	owners := map[uint64]string{}
	for g, setting := range t.settings {
		if owner, taken := owners[setting]; taken {
			return nil, fmt.Errorf("%s and %s have the same parameters", owner, t.names[g])
		}
		owners[setting], space.grammars[setting] = t.names[g], grammar(g)
	}
	l.space = space
	return &l.family, nil
}

// tableSpace lays out a table that has a language for every setting.
type tableSpace struct {
	of    *listed
	count int
	// grammars is indexed by setting, and settings by grammar.
	grammars []grammar
	settings []uint64
}

func (t *tableSpace) parameters() int                { return t.count }
func (t *tableSpace) grammar(setting uint64) grammar { return t.grammars[setting] }

func (t *tableSpace) leaningChance(leanings []float64, s *sentence) (chance float64) {
	for g := range members(t.of.blocks(), s.block) {
		chance += chanceOfSetting(leanings, t.of.size-1, t.settings[g]) * t.of.chance(g, s)
	}
	return min(chance, 1)
}

func (t *tableSpace) leaningEntropy(leanings []float64) float64 {
	return entropyOf(t.of.classes(0), func(s *sentence) float64 { return t.leaningChance(leanings, s) })
}
