package datafile

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"patois/learners/language"
)

var edgeLayout = Layout{
	Items:    "agents",
	Required: []string{Source, Target},
	Optional: []string{Weight},
	Unnamed:  [][]string{{Source}, {Source, Target}, {Source, Target, Weight}},
	Sparse:   true,
}

// A Network is what an edge list describes.
type Network struct {
	Table *Table
	// Names has the agents, the shorter names first, so that numbers sort as numbers.
	Names []string
	// Ties has each tie once, in the order of the file.
	Ties []Tie
}

// A Tie joins two agents, by their positions in [Network.Names]. Its weight is above 0.
type Tie struct {
	A, B   int
	Weight float64
}

// ReadNetwork reads an edge list. A row has two names and perhaps a weight, or the name of an agent
// that may have no tie. Unless the options say otherwise, any line that starts with # is a comment.
func ReadNetwork(file File, options Options) (*Network, error) {
	options.Comments = cmp.Or(options.Comments, new(true))
	table, err := readEdgeTable(file, options)
	if err != nil {
		return nil, err
	}
	places := map[string]int{}
	for _, row := range table.Rows {
		places[table.agent(row, Source)] = 0
		places[table.agent(row, Target)] = 0
	}
	delete(places, "")
	shorterFirst := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	network := &Network{Table: table, Names: slices.SortedFunc(maps.Keys(places), shorterFirst)}
	for place, name := range network.Names {
		places[name] = place
	}
	return network, network.addTies(places)
}

// readEdgeTable reads a file as a table, or else as names with any separators between them.
func readEdgeTable(file File, options Options) (*Table, error) {
	r, err := newReader(file, edgeLayout, options)
	if err != nil {
		return nil, err
	}
	if r.Format != JSONL {
		r.Format = CSV
	}
	table, err := r.read()
	isTable := err == nil && table.Header != nil && table.Width > 1
	if isTable || r.Format == JSONL || options.Separator != "" {
		return table, err
	}
	r.Table = &Table{File: file.Name, Format: Text, Skipped: Skipped{}, separator: "space"}
	rows, areNames := r.splitIntoNames()
	if !areNames {
		return table, err
	}
	if err := r.arrange(rows); err != nil {
		return nil, err
	}
	return r.finish()
}

// splitIntoNames splits each line at white space, commas and semicolons. It reports false if that may cut
// a name in two: some line has more than two pieces, and a separator other than a space.
func (r *reader) splitIntoNames() ([]Row, bool) {
	lines, err := r.dataLines()
	if err != nil {
		return nil, false
	}
	separates := func(c rune) bool { return unicode.IsSpace(c) || c == ',' || c == ';' }
	rows := make([]Row, len(lines))
	for i, l := range lines {
		names := strings.FieldsFunc(l.text, separates)
		if len(names) > 2 && strings.ContainsAny(strings.TrimSpace(l.text), ",;\t") {
			return nil, false
		}
		for k, name := range names {
			names[k] = unquote(name)
			if strings.Count(names[k], `"`)%2 == 1 {
				return nil, false
			}
		}
		rows[i] = Row{l.number, names}
	}
	return rows, true
}

func (n *Network) addTies(places map[string]int) error {
	t := n.Table
	weights := map[[2]int]float64{}
	for _, row := range t.Rows {
		source, target := t.agent(row, Source), t.agent(row, Target)
		if source != "" && target == "" && t.Cell(row, Weight) == "" {
			continue
		}
		if source == "" || target == "" {
			return t.Blame(row.Line, "a tie needs the names of two agents")
		}
		weight, err := t.weight(row)
		if err != nil {
			return err
		}
		if source == target && weight > 0 {
			return t.Blame(row.Line, "%s is tied to itself", language.Excerpt(source))
		}
		a, b := places[source], places[target]
		pair := [2]int{min(a, b), max(a, b)}
		earlier, repeated := weights[pair]
		if repeated && earlier != weight {
			return t.Blame(row.Line,
				"%s and %s have the weight %g on an earlier line; a tie is mutual, and has one weight",
				language.Excerpt(source), language.Excerpt(target), earlier)
		}
		weights[pair] = weight
		if !repeated && weight > 0 {
			n.Ties = append(n.Ties, Tie{a, b, weight})
		}
	}
	return nil
}

// agent returns the name in a role, with one plain space between its words.
func (t *Table) agent(row Row, role string) string {
	return string(language.Tokenise(t.Cell(row, role), false))
}

// decimalComma matches a number whose comma cannot separate thousands.
var decimalComma = regexp.MustCompile(`^(0,\d+|\d+,(\d\d?|\d{4,}))$`)

func (t *Table) weight(row Row) (float64, error) {
	const least, most = 1e-100, 1e100 // so that sums and products of weights stay finite
	if !t.Has(Weight) {
		return 1, nil
	}
	cell := t.Cell(row, Weight)
	if t.separator == "semicolon" && thousands.MatchString(cell) {
		return 0, t.Blame(row.Line, "the point in %s may mark thousands or decimals; leave it out, or add a 0", cell)
	}
	if decimalComma.MatchString(cell) {
		cell = strings.Replace(cell, ",", ".", 1)
	}
	weight, err := strconv.ParseFloat(cell, 64)
	if err != nil || math.IsNaN(weight) || weight > most || weight < least && weight != 0 {
		return 0, t.Blame(row.Line,
			"the weight %s must be a number from 0, as in 2 or 0.5. Names with spaces need commas or tabs between "+
				"them, and a header other than source, target and weight needs header: true", language.Excerpt(cell))
	}
	return weight, nil
}
