package plan

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"

	"patois/agents/probe"
	"patois/core/scenario"
	"patois/learners/language"
	"patois/learners/language/datafile"
)

// The roles of the columns of probes' files.
const (
	form    = datafile.Form
	meaning = datafile.Meaning
	good    = datafile.Good
	bad     = datafile.Bad
	label   = datafile.Label
	rival   = datafile.Rival
)

// The columns of each task's file.
var (
	sentenceLayout = datafile.Layout{
		Items: "items", Required: []string{form}, Optional: []string{meaning},
		Unnamed: [][]string{{form}, {meaning, form}},
	}
	produceLayout = datafile.Layout{
		Items: "items", Required: []string{meaning, form}, Optional: []string{rival},
		Unnamed: [][]string{{meaning, form}, {meaning, form, rival}},
	}
	preferLayout = datafile.Layout{
		Items: "items", Required: []string{good, bad}, Optional: []string{meaning},
		Unnamed: [][]string{{good, bad}, {meaning, good, bad}},
		Advice:  "If each line has one sentence, set alternate or bad_corpus",
	}
	acceptLayout = datafile.Layout{
		Items: "items", Required: []string{form, label}, Optional: []string{meaning},
		Unnamed: [][]string{{form, label}, {meaning, form, label}},
	}
)

// An itemRow is a row of a probe's file.
type itemRow struct {
	table *datafile.Table
	datafile.Row
	// utterances has the form, and then the rival if there is one; or the good form, and then the bad.
	utterances []*language.Utterance
}

func (r itemRow) blame(format string, args ...any) error {
	return r.table.Blame(r.Line, format, args...)
}

// against returns the row of a good sentence as a minimal pair.
func (r itemRow) against(badRow itemRow) itemRow {
	r.utterances = slices.Concat(r.utterances, badRow.utterances)
	return r
}

// rows reads and describes the files that are named at one of the probe's keys. What says what a row is.
func (items itemSource) rows(key string, files scenario.Files, layout datafile.Layout, what string) ([]itemRow, error) {
	keys := items.CorpusKeys
	keys.Corpus = files
	tables, err := items.tables(key, keys, layout)
	if err != nil {
		return nil, err
	}
	if err := items.checkOptions(keys.Options(), tables); err != nil {
		return nil, err
	}
	var rows []itemRow
	for _, table := range tables {
		if err := table.CheckSameRoles(tables[0], meaning, rival); err != nil {
			return nil, err
		}
		for _, row := range table.Rows {
			read, err := items.readRow(table, row)
			if err != nil {
				return nil, err
			}
			rows = append(rows, read)
		}
	}
	if len(rows) == 0 {
		return nil, tables[0].NothingLeft()
	}
	items.used[items.below(key).key] = hashRows(rows)
	first := quote(rows[0].utterances[0])
	for _, other := range rows[0].utterances[1:] {
		first += " against " + quote(&language.Utterance{Form: other.Form})
	}
	items.describe(files, tables, fmt.Sprintf("%s: %d", what, len(rows)), first)
	return rows, nil
}

func (items itemSource) readRow(table *datafile.Table, row datafile.Row) (itemRow, error) {
	splitting := items.Resolve()
	read := itemRow{table: table, Row: row}
	for _, role := range []string{form, rival, good, bad} {
		if !table.Has(role) {
			continue
		}
		u, err := table.Utterance(row, role, splitting)
		if err != nil {
			return read, err
		}
		if u.Silent() {
			return read, read.blame("%q has no tokens once its punctuation is dropped", table.Cell(row, role))
		}
		read.utterances = append(read.utterances, u)
	}
	return read, nil
}

// hashRows covers what the task reads of some rows.
func hashRows(rows []itemRow) string {
	hash := sha256.New()
	for _, row := range rows {
		for _, u := range row.utterances {
			fmt.Fprintf(hash, "%s\t%s\t", u.Meaning, u.Form)
		}
		fmt.Fprintf(hash, "%q\n", row.table.Cell(row.Row, label))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// firstUtterances returns the first of each row.
func firstUtterances(rows []itemRow) []*language.Utterance {
	utterances := make([]*language.Utterance, len(rows))
	for i, row := range rows {
		utterances[i] = row.utterances[0]
	}
	return utterances
}

// attributesOf returns the columns that have no role, joined by name across files. Where there are
// several files, one more attribute names each row's.
func attributesOf(rows []itemRow) []probe.Attribute {
	var attributes []probe.Attribute
	// valuesOf adds an attribute, unless there is one of that name.
	valuesOf := func(name string) []string {
		i := slices.IndexFunc(attributes, func(a probe.Attribute) bool { return a.Name == name })
		if i < 0 {
			i = len(attributes)
			attributes = append(attributes, probe.Attribute{Name: name, Values: make([]string, len(rows))})
		}
		return attributes[i].Values
	}
	for first := 0; first < len(rows); {
		table := rows[first].table
		end := first
		for end < len(rows) && rows[end].table == table {
			end++
		}
		for _, column := range table.Others() {
			values := valuesOf(table.Name(column))
			for i := first; i < end; i++ {
				values[i] = rows[i].Cell(column)
			}
		}
		first = end
	}
	isFile := func(a probe.Attribute) bool { return a.Name == "file" }
	if rows[0].table != rows[len(rows)-1].table && !slices.ContainsFunc(attributes, isFile) {
		values := valuesOf("file")
		for i, row := range rows {
			values[i] = filepath.Base(row.table.File)
		}
	}
	return attributes
}
