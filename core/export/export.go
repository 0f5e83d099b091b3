// Package export replays a folder's finished runs, and writes a row for each item, token, meaning or
// agent. Of a fit, it writes the stored scores. docs/export.md defines the tables.
//
// A table is one file, with a type that implements [table], and a line in the list below.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"patois/core/plan"
	"patois/core/processes"
	"patois/core/record"
	"patois/core/replay"
	"patois/core/results"
	"patois/core/scenario"
	"patois/core/scheduler"
)

// tables has, by name, the function that makes each table.
var tables = map[string]func(request) table{
	"items":     newItems,
	"tokens":    newTokens,
	"languages": newLanguages,
	"agents":    newAgents,
}

// Tables returns their names, sorted.
func Tables() []string { return slices.Sorted(maps.Keys(tables)) }

// A Query names a table, and picks its rows.
type Query struct {
	Table string
	replay.Filter
	// Probe, if set, is the only one to take.
	Probe string
	// AllAgents asks for every agent, where a table has by default those that were measured.
	AllAgents bool
}

// Check refuses a query that no folder could answer.
func (q Query) Check() error {
	switch {
	case tables[q.Table] == nil:
		return fmt.Errorf("there is no table %q; choose from %s", q.Table, strings.Join(Tables(), ", "))
	case q.Probe != "" && q.Table != "items" && q.Table != "tokens":
		return errors.New("--probe applies only to items and tokens")
	case q.AllAgents && q.Agent != "":
		return errors.New("give --agent or --all-agents, not both")
	}
	return nil
}

// An Export is a query that has been checked against a folder, and is ready to write.
type Export struct {
	request
	folder *results.Folder
	table  table
	// fields are the agent's place, and then the table's own.
	fields []results.Field
	series []*series
}

// New checks a query against the conditions of a folder that it allows. experiments has that of each,
// planned again. notify takes each line that the user should see.
func New(
	folder *results.Folder, q Query, conditions []record.Condition, experiments []*plan.Experiment, notify func(string),
) (*Export, error) {
	x := &Export{folder: folder, request: request{Query: q, notify: once(notify), taken: folder.Header(nil)}}
	x.series = divide(folder, conditions, experiments)
	for _, s := range x.series {
		x.experiments = append(x.experiments, s.experiment)
	}
	if err := cmp.Or(x.checkNumbers(), x.findAgent(), x.checkProbe()); err != nil {
		return nil, err
	}
	x.table = tables[q.Table](x.request)
	x.fields = slices.Concat([]results.Field{agentField}, x.table.fields())
	x.series = slices.DeleteFunc(x.series, func(s *series) bool { return !x.chooseGenerations(s) })
	if len(x.series) == 0 {
		x.notify("The table has no rows.")
	}
	return x, nil
}

// checkNumbers refuses a replicate or a generation that no condition has.
func (x *Export) checkNumbers() error {
	generations := 0
	for _, e := range x.experiments {
		generations = max(generations, e.Generations)
	}
	return x.CheckNumbers(x.folder.Replicates, generations)
}

func (x *Export) checkProbe() error {
	var names []string
	for _, e := range x.experiments {
		names = append(names, probeNames(e)...)
	}
	if x.Probe != "" && !slices.Contains(names, x.Probe) {
		return fmt.Errorf("%s has no probe %q%s", x.folder.Dir, x.Probe, scenario.Suggest(x.Probe, names))
	}
	return nil
}

// Options say how to write. Only Parquet changes a byte.
type Options struct {
	// Parquet is written in the place of CSV.
	Parquet bool
	// Workers is the number of cores to use, at least 1.
	Workers int
	// CheckAll has every run compared with its stored row, as is needed if a plugin may have changed.
	CheckAll bool
	// Progress counts the runs and their generations.
	Progress *scheduler.Progress
}

// Write replays each run once, writes the table, and returns its number of rows.
func (x *Export) Write(ctx context.Context, plugins *processes.Cache, w io.Writer, options Options) (int64, error) {
	format := newFormat(w, options.Parquet, x.folder, x.Table, x.fields)
	replayer := &replayer{Export: x, Options: options, plugins: plugins, format: format}
	if err := replayer.replayAll(ctx); err != nil {
		return 0, err
	}
	return replayer.rows.Load(), format.close()
}
