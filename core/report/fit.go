package report

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"patois/core/fit"
	"patois/core/results"
)

// A Fit is the report of a fit to people's chains.
type Fit struct{ *fit.Fit }

// AnalyseFit works out the fit of a folder that has people's chains.
func AnalyseFit(folder *results.Folder) (*Fit, error) {
	analysis, err := fit.Analyse(folder)
	return &Fit{analysis}, err
}

// Write puts the fit's files in its folder.
func (f *Fit) Write() error {
	return replaceFiles(f.Dir, map[string][]byte{"fit.csv": f.settingsCSV()}, false)
}

// settingsCSV has a row for each setting, the best first.
func (f *Fit) settingsCSV() []byte {
	header := append([]string{"learner"}, f.Keys...)
	header = append(header, "log_likelihood", "low", "high", "per_item", "lapse",
		"acceptance", "acceptance_low", "acceptance_high", "chosen", "children")
	text := append(results.Line(header), '\n')
	for _, s := range f.Settings {
		none := math.NaN()
		likelihood := fit.Estimate{Value: none, Low: none, High: none}
		acceptance := s.Sort.Estimate(fit.OverChains(s.HeldOut))
		if s.Sort == fit.ByLikelihood {
			likelihood, acceptance = acceptance, likelihood
		}
		text = append(text, results.Label(s.Condition)...)
		for _, number := range []float64{
			likelihood.Value, likelihood.Low, likelihood.High, likelihood.Value / float64(f.Items()), s.Lapse,
			acceptance.Value, acceptance.Low, acceptance.High, float64(s.Chosen), float64(s.Children),
		} {
			text = results.AppendNumber(append(text, ','), number)
		}
		text = append(text, '\n')
	}
	return text
}

// Finding names the learner that fits best.
func (f *Fit) Finding() string {
	best := f.Learners[0]
	total := best.Sort.Estimate(fit.OverChains(best.HeldOut)).Value
	return best.Label + " has the highest held-out log-likelihood, " + strconv.FormatFloat(total, 'f', 1, 64) + "."
}

// Failure describes the conditions that are not scored on every chain, or is nil if there are none.
func (f *Fit) Failure() error {
	var failures []error
	for _, c := range f.Unfinished {
		for replicate, chain := range f.Chains {
			run, err := f.Read(c, replicate, nil)
			if run.Failure != nil {
				err = fmt.Errorf("%s, chain %s: %s", f.Title(c), chain.Name, run.Failure.Message)
			}
			if err != nil {
				failures = append(failures, err)
				break
			}
		}
	}
	return errors.Join(failures...)
}
