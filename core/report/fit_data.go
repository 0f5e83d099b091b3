package report

import (
	"math"
	"slices"

	"patois/agents/measure"
	"patois/core/fit"
	"patois/core/statistics"
)

// The tables of a fit's folder.
const (
	fitFile         = "fit.csv"
	rankingFile     = "ranking.csv"
	differencesFile = "differences.csv"
	coursesFile     = "courses.csv"
	easeFile        = "ease.csv"
)

// JSON returns every number of the fit, as the fields of an object. Each table has the rows of its CSV file.
func (f *Fit) JSON() map[string]any {
	fields := map[string]any{
		"name":        f.Name,
		"dir":         f.Dir,
		"notes":       f.Notes,
		"keys":        f.Keys,
		"finding":     f.finding(),
		"winner":      nil,
		"chains":      len(f.Chains),
		"items":       f.Items(),
		"settings":    f.settingData().objects(),
		"ranking":     f.learnerData().objects(),
		"differences": f.pairData().objects(),
		"courses":     f.courseData().objects(),
		"ease":        f.easeData().objects(),
		"own_chains":  mapEach(f.OwnChains, ownChainsJSON),
		"failures":    f.failures(),
	}
	winner, hasWinner := f.winner()
	if hasWinner {
		fields["winner"] = winner
	}
	return fields
}

func ownChainsJSON(own OwnChains) map[string]any {
	return map[string]any{"learner": own.Learner.Label, "folder": own.Folder, "runs": own.Runs}
}

func estimateCells(e fit.Estimate) []any { return []any{e.Value, e.Low, e.High} }

func settingCells(s *fit.Setting) []any { return textCells(append([]string{s.Learner}, s.Values...)) }

// scoreHeader names the cells of [Fit.scoreCells].
var scoreHeader = []string{
	"log_likelihood", "low", "high", "per_item", "lapse",
	"acceptance", "acceptance_low", "acceptance_high", "accepted", "foils_accepted",
}

// scoreCells has the sum of some scores of the chains, and a setting's details. Those of the other sort are empty.
func (f *Fit) scoreCells(s *fit.Setting, heldOut []float64) []any {
	score := s.Sort.Estimate(statistics.SampleOf(heldOut))
	empty := slices.Repeat([]any{math.NaN()}, len(scoreHeader)/2)
	if s.Sort == fit.ByAcceptance {
		return slices.Concat(empty, estimateCells(score), []any{shareOf(s.Accepted), shareOf(s.FoilsAccepted)})
	}
	return slices.Concat(estimateCells(score), []any{score.Value / float64(f.Items()), s.Lapse}, empty)
}

// settingData has a row for each setting, the best first, with its difference from the best of its sort.
func (f *Fit) settingData() dataTable {
	t := dataTable{header: slices.Concat([]string{"learner"}, f.Keys, scoreHeader,
		[]string{"difference", "difference_low", "difference_high", "chosen", "children"})}
	best := f.Settings[0]
	for _, s := range f.Settings {
		if s.Sort != best.Sort {
			best = s
		}
		t.add(settingCells(s), f.scoreCells(s, s.HeldOut), estimateCells(behind(s, best)), []any{s.Chosen, s.Children})
	}
	return t
}

// learnerData has a row for each learner, the best first. Its keys and its details are those of its best setting.
func (f *Fit) learnerData() dataTable {
	t := dataTable{header: slices.Concat([]string{"learner"}, f.Keys, scoreHeader, []string{"by", "rank"})}
	for _, sort := range fit.Sorts {
		for i, l := range f.ofSort(sort) {
			t.add(settingCells(l.Best), f.scoreCells(l.Best, l.HeldOut), []any{string(sort), i + 1})
		}
	}
	return t
}

func (f *Fit) pairData() dataTable {
	t := dataTable{header: []string{"above", "below", "by", "clear", "difference", "low", "high", "p", "p_holm"}}
	for _, p := range f.Pairs {
		t.add([]any{p.Above, p.Below, string(p.Sort), p.Clear}, estimateCells(p.Sort.Estimate(p.Paired)),
			[]any{float64(p.P), float64(p.Adjusted)})
	}
	return t
}

// courseData has the people's chains, each learner's own, and each learner's ease, by generation.
func (f *Fit) courseData() dataTable {
	t := dataTable{header: []string{"learner", "measure", "generation", "chains", "mean", "low", "high"}}
	first := f.firstGeneration()
	addCourse := func(label, name string, course fit.Course) {
		for step, sample := range course {
			if sample.N > 0 {
				t.add([]any{label, name, first + step}, sampleCells(sample))
			}
		}
	}
	for i, column := range measure.LabColumns() {
		addCourse("("+peopleLabel+")", column.Name, f.peoplesCourses()[i])
		for _, own := range f.OwnChains {
			addCourse(own.Learner.Label, column.Name, own.Courses[i])
		}
	}
	for _, ease := range f.eases {
		addCourse(ease.Learner.Label, "ease", ease.Course)
	}
	return t
}

func (f *Fit) easeData() dataTable {
	t := dataTable{header: []string{"learner", "by", "verdict", "unheard", "chains", "slope", "low", "high", "p_holm"}}
	for _, ease := range f.eases {
		t.add([]any{ease.Learner.Label, string(ease.Learner.Sort), easeVerdict(ease), ease.Unheard},
			sampleCells(ease.Slope.Paired), []any{float64(ease.Slope.Adjusted)})
	}
	return t
}
