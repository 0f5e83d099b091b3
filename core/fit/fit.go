// Package fit says which learner behaves most like the people of some transmission chains. It reads the
// scores that a fit's runs have stored. The chain is the unit, and docs/fitting.md has the method.
package fit

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"patois/core/record"
	"patois/core/results"
	"patois/core/statistics"
)

// BaselineName stands for P0 alone among the learners.
const BaselineName = "(baseline)"

// A Fit is a folder of scores, with all that is worked out from them.
type Fit struct {
	*results.Folder
	Chains []Chain
	// Settings and Learners have those with likelihoods first, and within each sort the best first. Both
	// include the baseline.
	Settings []*Setting
	Learners []Learner
	// Pairs has every two learners of one sort, in the order of Learners. They are tested as one family.
	Pairs []Pair
	// Unfinished has the conditions with a run that failed or is still to do. They take no part.
	Unfinished []record.Condition
}

// A Learner is scored on each chain with the setting that did best on the others.
type Learner struct {
	Label string
	Sort  Sort
	// HeldOut has the score of each chain.
	HeldOut []float64
	// Best is the setting that does best on all the chains together.
	Best *Setting
}

// A Pair is the difference between two learners of one sort.
type Pair struct {
	statistics.Pair
	Sort Sort
}

// Analyse reads the folder of a fit.
func Analyse(folder *results.Folder) (*Fit, error) {
	f := &Fit{Folder: folder, Chains: readChains(folder.Observed)}
	f.Settings = []*Setting{f.baseline()}
	for _, c := range f.distinctConditions() {
		setting, err := readSetting(folder, c, f.Chains)
		if err != nil {
			return nil, err
		}
		if setting == nil {
			f.Unfinished = append(f.Unfinished, c)
		} else {
			f.Settings = append(f.Settings, setting)
		}
	}
	f.chooseSettings()
	slices.SortStableFunc(f.Settings, func(a, b *Setting) int { return order(a.Sort, b.Sort, a.HeldOut, b.HeldOut) })
	slices.SortStableFunc(f.Learners, func(a, b Learner) int { return order(a.Sort, b.Sort, a.HeldOut, b.HeldOut) })
	f.compareLearners()
	return f, nil
}

// order puts likelihoods before acceptance, and then the higher total first.
func order(sortA, sortB Sort, a, b []float64) int {
	return cmp.Or(cmp.Compare(sortB, sortA), cmp.Compare(floats.Sum(b), floats.Sum(a)))
}

// baseline returns P0 alone, as a setting.
func (f *Fit) baseline() *Setting {
	condition := record.Condition{Learner: BaselineName, Values: make([]string, len(f.Keys))}
	s := &Setting{Condition: condition, Sort: ByLikelihood, Lapse: 1, training: make([]float64, folds(len(f.Chains)))}
	for _, chain := range f.Chains {
		sum := 0.0
		for _, item := range chain.Items {
			sum += item.Baseline
		}
		s.HeldOut = append(s.HeldOut, sum)
	}
	return s
}

// distinctConditions lists each learner once for each combination of its own swept keys.
func (f *Fit) distinctConditions() []record.Condition {
	var distinct []record.Condition
	listed := map[string]bool{}
	for _, c := range f.Conditions {
		c.Values = slices.Clone(c.Values)
		for i, key := range f.Keys {
			if !strings.HasPrefix(key, "learners."+c.Learner+".") {
				c.Values[i] = ""
			}
		}
		title := f.Title(c)
		if !listed[title] {
			listed[title] = true
			distinct = append(distinct, c)
		}
	}
	return distinct
}

// chooseSettings lists the learners. One whose settings are of both sorts is listed once for each.
func (f *Fit) chooseSettings() {
	learnerAndSort := func(s *Setting) string { return string(s.Sort) + " " + s.Learner }
	for _, settings := range statistics.Group(f.Settings, learnerAndSort) {
		f.Learners = append(f.Learners, newLearner(settings))
	}
}

// newLearner chooses among its settings for each chain. Of several that do equally well, it takes the first.
func newLearner(settings []*Setting) Learner {
	best := slices.MaxFunc(settings, func(a, b *Setting) int { return cmp.Compare(a.whole, b.whole) })
	learner := Learner{Label: best.Learner, Sort: best.Sort, Best: best}
	for chain := range best.HeldOut {
		fold := chain % len(best.training)
		chosen := slices.MaxFunc(settings, func(a, b *Setting) int {
			return cmp.Compare(a.training[fold], b.training[fold])
		})
		chosen.Chosen++
		learner.HeldOut = append(learner.HeldOut, chosen.HeldOut[chain])
	}
	return learner
}

func (f *Fit) compareLearners() {
	for i, above := range f.Learners {
		for _, below := range f.Learners[i+1:] {
			if above.Sort == below.Sort {
				difference := statistics.Difference{Paired: Paired(above.HeldOut, below.HeldOut)}
				pair := statistics.Pair{Above: above.Label, Below: below.Label, Difference: difference}
				f.Pairs = append(f.Pairs, Pair{pair, above.Sort})
			}
		}
	}
	family := make([]*statistics.Difference, len(f.Pairs))
	for i := range f.Pairs {
		family[i] = &f.Pairs[i].Difference
	}
	statistics.JudgeFamily(family)
}

// Paired returns the sample of the differences a − b, chain by chain.
func Paired(a, b []float64) statistics.Sample {
	return statistics.SampleOf(floats.SubTo(make([]float64, len(a)), a, b))
}

// An Estimate is a score of all the chains, with its interval.
type Estimate struct{ Value, Low, High float64 }

// Estimate sums a sample of log-likelihoods over the chains, and averages one of acceptance.
func (s Sort) Estimate(sample statistics.Sample) Estimate {
	scale := 1.0
	if s == ByLikelihood {
		scale = float64(sample.N)
	}
	low, high := sample.Interval()
	return Estimate{scale * sample.Mean(), scale * low, scale * high}
}

// Items counts those that are scored, in all the chains.
func (f *Fit) Items() int {
	items := 0
	for _, chain := range f.Chains {
		items += len(chain.Items)
	}
	return items
}
