package export

import (
	"context"
	"slices"
	"sync"

	"patois/agents/measure"
	"patois/core/plan"
	"patois/core/results"
	"patois/core/scheduler"
)

// A table turns each generation of a replay into rows. It is safe for concurrent use.
type table interface {
	// fields declares the cells of a row, after the agent's place.
	fields() []results.Field
	// due returns a function that reports whether a generation of a series has any rows.
	due(s *series) func(generation int) bool
	// write adds the rows of each run. Their order must not depend on what other runs there are.
	write(ctx context.Context, g generation) error
}

var agentField = whole("agent")

func whole(name string) results.Field  { return results.Field{Name: name, Type: results.Whole} }
func number(name string) results.Field { return results.Field{Name: name, Type: results.Real} }
func text(name string) results.Field   { return results.Field{Name: name, Type: results.Text} }

// A request is what a table is made for.
type request struct {
	Query
	experiments []*plan.Experiment
	// taken has the names of the columns before the agent's place.
	taken  []string
	notify func(notice string)
}

// appendField appends a field that the user has named. It puts a prefix before a name that is taken.
func (r request) appendField(fields []results.Field, field results.Field, prefix string) []results.Field {
	sameName := func(other results.Field) bool { return other.Name == field.Name }
	for slices.Contains(r.taken, field.Name) || sameName(agentField) || slices.ContainsFunc(fields, sameName) {
		field.Name = prefix + field.Name
	}
	return append(fields, field)
}

// noteSample tells the user if a table leaves out some of an experiment's agents.
func (r request) noteSample(e *plan.Experiment) {
	if !r.AllAgents && r.Agent == "" && e.Meter.Agents < e.Rules.MostAgents() {
		r.notify("Only the agents that were measured are exported, at most measure_agents in a generation. " +
			"--all-agents gives everyone.")
	}
}

// once returns a function that passes each notice on the first time, and is safe for concurrent use.
func once(notify func(string)) func(string) {
	var given sync.Map
	return func(notice string) {
		_, repeated := given.LoadOrStore(notice, true)
		if !repeated {
			notify(notice)
		}
	}
}

// A generation is what a table is given of a replay.
type generation struct {
	*scheduler.Session
	*series
	query Query
	// runs has the rows of each of the session's runs.
	runs []*rows
}

// chosen returns the agents that the query asks for, of the living or of the newborn.
func (g generation) chosen(onlyNewborn bool) []measure.Agent {
	if g.place == nil && !g.query.AllAgents {
		return measure.DrawAgents(g.Block, g.experiment.Meter.Agents, onlyNewborn)
	}
	everyone := measure.DrawAgents(g.Block, g.Size, onlyNewborn)
	return slices.DeleteFunc(everyone, func(agent measure.Agent) bool {
		return g.place != nil && agent.Place != *g.place
	})
}

// row starts one for the agent in a place of the run with that index.
func (g generation) row(run, place int) *rows {
	r := g.runs[run]
	r.number(float64(place))
	return r
}
