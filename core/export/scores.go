package export

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"patois/core/fit"
	"patois/core/record"
	"patois/core/replay"
	"patois/core/results"
)

// scoreFields are the cells of a row of [Scores], after its generation.
var scoreFields = []results.Field{
	text("chain"), whole("item"), text("meaning"), text("form"), whole("heard"),
	number("log_prob"), number("baseline_log_prob"), number("lapse"), number("log_likelihood"),
	number("accepted"), number("foils_accepted"),
}

// Scores is the table items of a fit: what each setting made of each of the people's items. It is read
// from the stored scores, and so needs no replay.
type Scores struct {
	query    Query
	chains   []fit.Chain
	settings []*fit.Setting
	// layout has the swept keys, and a condition for each setting.
	layout *results.Folder
}

// NewScores checks a query against the conditions of a fit's folder that it allows. notify takes each
// line that the user should see.
func NewScores(folder *results.Folder, q Query, conditions []record.Condition, notify func(string)) (*Scores, error) {
	if err := q.checkForFit(folder); err != nil {
		return nil, err
	}
	analysis, err := fit.Analyse(folder)
	if err != nil {
		return nil, err
	}
	allowed := map[[2]string]bool{}
	for _, c := range conditions {
		allowed[[2]string{c.Learner, c.Key}] = true
	}
	layout := &results.Folder{Manifest: &record.Manifest{Keys: folder.Keys}}
	x := &Scores{query: q, chains: analysis.Chains, layout: layout}
	for _, setting := range analysis.Settings {
		if allowed[[2]string{setting.Learner, setting.Key}] {
			x.settings = append(x.settings, setting)
			x.layout.Conditions = append(x.layout.Conditions, setting.Condition)
		}
	}
	if len(analysis.Unfinished) > 0 {
		notify(fmt.Sprintf("Settings left out, as failed or still to do on some chain: %d.", len(analysis.Unfinished)))
	}
	return x, nil
}

// checkForFit refuses a query for what a fit does not have.
func (q Query) checkForFit(folder *results.Folder) error {
	hasGeneration := func(chain record.Chain) bool {
		return chain.First < *q.Generation && *q.Generation < chain.First+len(chain.Generations)
	}
	switch {
	case q.Table != "items":
		return fmt.Errorf("%s is a fit, which has no table %s: its learners live in no population, and only score "+
			"people's whole items. Export items, or export a folder of the learners' own chains within it",
			folder.Dir, q.Table)
	case q.Probe != "":
		return errors.New("--probe does not apply to a fit, whose items are the people's")
	case q.Agent != "" || q.AllAgents:
		return errors.New("--agent and --all-agents do not apply to a fit, whose scores are means over children")
	case q.Generation != nil && !slices.ContainsFunc(folder.Observed, hasGeneration):
		return fmt.Errorf("--generation %d is scored in no chain; the first of a chain is only heard", *q.Generation)
	}
	return replay.CheckRange("--replicate", q.Replicate, len(folder.Observed)-1)
}

// Write writes the table, as Parquet or else CSV, and returns its number of rows.
func (x *Scores) Write(w io.Writer, parquet bool) (int64, error) {
	format := newFormat(w, parquet, x.layout, x.query.Table, scoreFields)
	var count int64
	for setting := range x.settings {
		for chain := range x.chains {
			if x.query.Replicate != nil && chain != *x.query.Replicate {
				continue
			}
			rows, err := x.writeChain(format, setting, chain)
			if err != nil {
				return 0, err
			}
			count += rows
		}
	}
	return count, format.close()
}

// writeChain writes the rows of the setting and the chain with those indexes, and returns their number.
func (x *Scores) writeChain(format format, setting, chain int) (int64, error) {
	var err error
	r := &rows{format: format, hand: func(piece []byte) { err = cmp.Or(err, format.write(piece)) }}
	for i, item := range x.chains[chain].Items {
		if x.query.Generation != nil && item.Generation != *x.query.Generation {
			continue
		}
		r.begin([]int{setting}, chain, item.Generation)
		r.text(x.chains[chain].Name)
		r.number(float64(item.Number))
		r.text(string(item.Meaning))
		r.text(string(item.Form))
		r.flag(item.Heard)
		for _, score := range scoresOf(x.settings[setting], chain, i, item.Baseline) {
			r.number(score)
		}
		r.end()
	}
	r.hand(r.piece)
	return r.count, err
}

// scoresOf returns the cells from log_prob on, for an item of a chain.
func scoresOf(s *fit.Setting, chain, item int, baseline float64) []float64 {
	none := math.NaN()
	if s.Sort == fit.ByAcceptance {
		return []float64{none, baseline, none, none, s.Scores[chain].Accepted[item], s.FoilsAccepted[chain]}
	}
	logProb, lapse := s.Scores[chain].LogProbs[item], s.Lapses[chain]
	return []float64{logProb, baseline, lapse, fit.Mixture(logProb, baseline, lapse), none, none}
}
