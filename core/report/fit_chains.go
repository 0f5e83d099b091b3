package report

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"

	"patois/agents/measure"
	"patois/core/fit"
	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/results"
)

const (
	// peopleLabel names the people among the learners. Like that of the baseline, it is in brackets in a file.
	peopleLabel = "people"
	// peopleStyle is black, and learners have the styles before it.
	peopleStyle = 6
)

// labCaptions says what each statistic of a chain is.
var labCaptions = map[string]string{
	"transmission_error": "Transmission error: the normalised edit distance from each form to the nearest " +
		"of the generation before, for the same meaning if there are meanings.",
	"reproduction":     "Learnability, as reproduction: the share of the generation before that is produced again.",
	"output_diversity": "Diversity: the entropy of a generation's forms.",
	"length":           "The mean length of a form.",
	"compressibility": "Compressibility: the share of bytes that compression saves on a generation's forms. " +
		"It is lower for fewer forms, as where a learner is silent for some meanings.",
	"structure": "Structure: how far similar meanings have similar forms, as a Mantel z-score.",
}

// firstGeneration is the number that the data gives to step 0 of every chain, or 0 if they differ in it.
func (f *Fit) firstGeneration() int {
	first := f.Chains[0].First
	if slices.ContainsFunc(f.Chains, func(c fit.Chain) bool { return c.First != first }) {
		return 0
	}
	return first
}

// courseSeries has a point for each step of a course that has a value.
func (f *Fit) courseSeries(label string, style int, course fit.Course) figure.Series {
	series := figure.Series{Label: label, Style: style}
	first := f.firstGeneration()
	for step, sample := range course {
		if sample.N > 0 {
			series.Points = append(series.Points, point(float64(first+step), sample))
		}
	}
	return series
}

// styleOf gives a learner the same colour in every figure. Only the best few have one.
func (f *Fit) styleOf(learner fit.Learner) (style int, isDrawn bool) {
	style = slices.IndexFunc(f.fitted(), func(l fit.Learner) bool { return l.Best == learner.Best })
	return style, style < peopleStyle
}

// chainSection sets the people beside each learner's own chains.
func (f *Fit) chainSection() section {
	sec := section{Title: "People beside each learner's own chains", Text: f.ownChainsText()}
	for i, column := range measure.LabColumns() {
		chart := figure.Lines{X: generationAxis, Y: labAxis(column)}
		for _, own := range f.OwnChains {
			style, isDrawn := f.styleOf(own.Learner)
			if isDrawn {
				chart.Series = append(chart.Series, f.courseSeries(own.Learner.Label, style, own.Courses[i]))
			}
		}
		people := f.courseSeries(peopleLabel, peopleStyle, f.peoplesCourses()[i])
		chart.Series = append(chart.Series, people)
		if people.Points != nil {
			caption := cmp.Or(labCaptions[column.Name], spaced(column.Name)+".")
			sec.Figures = append(sec.Figures, &pageFigure{Name: column.Name, Caption: caption, chart: chart})
		}
	}
	for _, own := range f.OwnChains {
		address := url.URL{Path: path.Join(own.Folder, results.ReportFile)}
		text := "The chains of " + f.fullName(own.Learner.Best.Condition)
		sec.Links = append(sec.Links, link{Text: text, Address: address.String()})
	}
	return sec
}

func labAxis(column record.Column) figure.Axis {
	if column.Unit == record.Share || column.Unit == record.Saving {
		return figure.Axis{Label: spaced(column.Name)}
	}
	return figure.Axis{Label: fmt.Sprintf("%s (%s)", spaced(column.Name), column.Unit)}
}

// ownChainsText says how the learners' chains were run, and whose are not drawn.
func (f *Fit) ownChainsText() string {
	text := "Each line is a mean over chains, with its 95% interval; " + coursesFile + " has the numbers."
	if f.OwnChains != nil {
		first := f.OwnChains[0]
		text += fmt.Sprintf(" Each learner, at its best setting and with no lapses, has %s from the first "+
			"generation of each of the people's, with transmission: %s.",
			Plural(first.Runs/len(f.Chains), "chain"), first.Transmission)
	}
	missing := fitNames(filter(f.fitted(), func(l fit.Learner) bool {
		return !slices.ContainsFunc(f.OwnChains, func(own OwnChains) bool { return own.Learner.Best == l.Best })
	}))
	if missing != nil {
		text += fmt.Sprintf(" The chains of %s failed or are still to do; patois fit runs them.", listOf(missing))
	}
	if len(f.fitted()) > peopleStyle {
		text += fmt.Sprintf(" Only the first %d learners are drawn.", peopleStyle)
	}
	return text
}
