package fit

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"patois/core/record"
	"patois/core/results"
)

// A Sort is what a learner is scored by. Learners of different sorts are never ranked together.
type Sort string

// The sorts.
const (
	// ByLikelihood is the log-likelihood of a chain's items.
	ByLikelihood Sort = "likelihood"
	// ByAcceptance is the share of them that is accepted, less that of their foils.
	ByAcceptance Sort = "acceptance"
)

// Sorts lists them, in the order of a report.
var Sorts = []Sort{ByLikelihood, ByAcceptance}

// maxFolds bounds the parts that the chains are dealt into, so that time grows no faster than the data. With
// no more chains than this, each is left out alone.
const maxFolds = 100

// A Setting is one learner with one value of each of its swept parameters.
type Setting struct {
	// Condition is the first that has it. Its Values are empty for the keys of other learners.
	record.Condition
	Sort Sort
	// Scores has what it made of each chain.
	Scores []record.Scores
	// HeldOut has the score of each chain. A likelihood is at the chain's entry of Lapses, which was fitted
	// without that chain.
	HeldOut, Lapses []float64
	// Lapse is fitted on all the chains. It is NaN for acceptance.
	Lapse float64
	// Accepted and FoilsAccepted have the two shares behind each chain's acceptance.
	Accepted, FoilsAccepted []float64
	// Children is the most that any chain's scores are a mean over.
	Children int
	// Chosen counts the chains that its learner is scored on with this setting.
	Chosen int

	// training has, for each fold, the score of all the chains outside it. whole is that of all chains.
	training []float64
	whole    float64
}

// readSetting returns a condition's scores, or nil if any of its runs is not done.
func readSetting(folder *results.Folder, c record.Condition, chains []Chain) (*Setting, error) {
	s := &Setting{Condition: c, Sort: ByLikelihood, Lapse: math.NaN()}
	for replicate, chain := range chains {
		run, err := folder.Read(c, replicate, func(_ int, row []float64) {
			s.Children = max(s.Children, int(row[c.Columns.Index(record.Children)]))
			s.Accepted = append(s.Accepted, row[c.Columns.Index(record.AcceptedItems)])
			s.FoilsAccepted = append(s.FoilsAccepted, row[c.Columns.Index(record.AcceptedFoils)])
		})
		if err != nil || run.State != record.Done {
			return nil, err
		}
		var scores record.Scores
		if len(run.Details) > 0 && run.Details[0].Scores != nil {
			scores = *run.Details[0].Scores
		}
		if len(scores.LogProbs)+len(scores.Accepted) != len(chain.Items) {
			return nil, fmt.Errorf("%s: the stored scores are not those of the chain %s", folder.Title(c), chain.Name)
		}
		s.Scores = append(s.Scores, scores)
	}
	if s.Scores[0].LogProbs == nil {
		s.scoreAcceptance()
	} else {
		s.scoreLikelihood(chains)
	}
	return s, nil
}

// folds returns the number of parts that so many chains are dealt into. Chain i is in fold i mod that number.
func folds(chains int) int { return min(chains, maxFolds) }

// outside returns the entries of the chains that are not in a fold.
func outside[T any](byChain []T, fold int) []T {
	var others []T
	for chain, entry := range byChain {
		if chain%folds(len(byChain)) != fold {
			others = append(others, entry)
		}
	}
	return others
}

func (s *Setting) scoreLikelihood(chains []Chain) {
	all := make([]likelihood, len(chains))
	for i, chain := range chains {
		all[i] = newLikelihood(chain.Items, s.Scores[i].LogProbs)
	}
	s.Lapse = fitLapse(all, 0.1)
	s.whole = logLikelihood(all, s.Lapse)
	var lapses []float64
	for fold := range folds(len(all)) {
		others := outside(all, fold)
		lapses = append(lapses, fitLapse(others, s.Lapse))
		s.training = append(s.training, logLikelihood(others, lapses[fold]))
	}
	for i, chain := range all {
		lapse := lapses[i%len(lapses)]
		s.Lapses = append(s.Lapses, lapse)
		s.HeldOut = append(s.HeldOut, chain.logAt(lapse))
	}
}

func logLikelihood(chains []likelihood, lapse float64) float64 {
	sum := 0.0
	for _, chain := range chains {
		sum += chain.logAt(lapse)
	}
	return sum
}

// scoreAcceptance takes a chain of which no foil could be made to have none accepted.
func (s *Setting) scoreAcceptance() {
	s.Sort = ByAcceptance
	s.HeldOut = slices.Clone(s.Accepted)
	for i, foils := range s.FoilsAccepted {
		if !math.IsNaN(foils) {
			s.HeldOut[i] -= foils
		}
	}
	s.whole = floats.Sum(s.HeldOut)
	for fold := range folds(len(s.HeldOut)) {
		s.training = append(s.training, floats.Sum(outside(s.HeldOut, fold)))
	}
}
