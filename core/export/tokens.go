package export

import (
	"cmp"
	"context"
	"fmt"

	"patois/agents/measure"
	"patois/agents/probe"
	"patois/core/results"
)

// endToken stands for the end of a sentence.
const endToken = "</s>"

// tokens has a row for each token of each probe's sentences, for each newborn that predicts them.
type tokens struct{ request }

func newTokens(r request) table { return tokens{r} }

func (tokens) fields() []results.Field {
	return []results.Field{
		text("probe"), whole("item"), text("role"), whole("position"), text("token"), number("surprisal"),
	}
}

func (t tokens) due(s *series) func(int) bool {
	anyPredicts := false
	for i, kind := range s.experiment.Residents() {
		if probe.GivesSurprisals(kind.Info) {
			anyPredicts = true
		} else {
			t.notify(fmt.Sprintf("%s does not predict tokens, so it has no rows.", s.kindName(i)))
		}
	}
	if !anyPredicts {
		return never
	}
	return t.probesDue(s.experiment)
}

func (t tokens) write(ctx context.Context, g generation) error {
	probes := t.probesOf(g.experiment, g.Block)
	readings := make([]probe.Reading, len(probes))
	count := 0
	for p := range probes {
		readings[p] = probes[p].Reading()
		count += len(readings[p].Tokens)
	}
	for some := range g.experiment.Meter.Divide(g.Block, g.chosen(true), count) {
		surprisals := make([][][]float64, len(probes))
		for p, reading := range readings {
			var err error
			surprisals[p], err = reading.Surprisals(ctx, some)
			if err != nil {
				return err
			}
		}
		for i, agent := range some.Newborn() {
			for p, reading := range readings {
				writeTokens(g, agent, probes[p].Name, reading.Tokens, surprisals[p][i])
			}
		}
	}
	return nil
}

// writeTokens adds a row for each of an agent's surprisals in a probe.
func writeTokens(g generation, agent measure.Agent, name string, tokens []probe.Token, surprisals []float64) {
	for i, surprisal := range surprisals {
		token := tokens[i]
		row := g.row(agent.RunIndex, agent.Place)
		row.text(name)
		row.number(float64(token.Item + 1))
		row.text(token.Role)
		row.number(float64(token.Position + 1))
		row.text(cmp.Or(token.Text, endToken))
		row.number(surprisal)
		row.end()
	}
}
