package report

import (
	"fmt"

	"patois/core/fit"
	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/statistics"
)

// scoreNames has what each sort of learner is scored by.
var scoreNames = map[fit.Sort]string{fit.ByLikelihood: "log-likelihood", fit.ByAcceptance: "acceptance"}

func estimateOf(l fit.Learner) fit.Estimate { return l.Sort.Estimate(statistics.SampleOf(l.HeldOut)) }

// withInterval writes an estimate for a sentence.
func withInterval(e fit.Estimate) string {
	return fmt.Sprintf("%s (95%% interval %s)", number(e.Value), between(e.Low, e.High))
}

func estimatePoint(x float64, e fit.Estimate) figure.Point {
	return figure.Point{X: x, Y: e.Value, Low: e.Low, High: e.High}
}

// overBaseline is a learner's log-likelihood less that of P0, paired by chain.
func (f *Fit) overBaseline(l fit.Learner) fit.Estimate {
	return l.Sort.Estimate(fit.Paired(l.HeldOut, f.baseline().HeldOut))
}

// shareOf returns the mean over the chains of a share that each may have.
func shareOf(byChain []float64) float64 { return statistics.SampleOf(byChain).Mean() }

// learnerTable has the learners of one sort, in at most so many rows.
func (f *Fit) learnerTable(sort fit.Sort, rows int) table.Table {
	t := table.Table{
		Title: fmt.Sprintf("Learners by held-out %s, over %s and %s.",
			scoreNames[sort], Plural(len(f.Chains), "chain"), Plural(f.Items(), "item")),
		Header: []string{"learner", "best setting", scoreNames[sort], "95% interval", "for each\nitem", "lapse"},
		Labels: 1,
	}
	if sort == fit.ByAcceptance {
		t.Header = append(t.Header[:4], "items\naccepted", "foils\naccepted")
	}
	for _, l := range f.ofSort(sort) {
		score := estimateOf(l)
		details := []string{number(score.Value / float64(f.Items())), number(l.Best.Lapse)}
		if sort == fit.ByAcceptance {
			details = []string{number(shareOf(l.Best.Accepted)), number(shareOf(l.Best.FoilsAccepted))}
		}
		cells := []string{
			fitName(l.Label), f.settingName(l.Best.Condition), number(score.Value), between(score.Low, score.High),
		}
		t.Add(append(cells, details...)...)
	}
	return cut(t, rows, rankingFile)
}

// pairTable has the differences between the learners of one sort, in at most so many rows.
func (f *Fit) pairTable(sort fit.Sort, rows int) table.Table {
	t := table.Table{
		Title: fmt.Sprintf("Differences in %s, paired by chain. p is corrected for %s, by Holm's method.",
			scoreNames[sort], Plural(len(f.Pairs), "comparison")),
		Header: []string{"learners", "difference", "95% interval", "corrected p", "verdict"},
		Labels: 1,
	}
	for _, p := range filter(f.Pairs, func(p fit.Pair) bool { return p.Sort == sort }) {
		difference := sort.Estimate(p.Paired)
		t.Add(fitName(p.Above)+" − "+fitName(p.Below), number(difference.Value),
			between(difference.Low, difference.High), pValue(p.Adjusted), verdict(p.Difference))
	}
	return cut(t, rows, differencesFile)
}

// rankingTables has the learners of one sort and any differences between them.
func (f *Fit) rankingTables(sort fit.Sort, rows int) []table.Table {
	return filter([]table.Table{f.learnerTable(sort, rows), f.pairTable(sort, rows)}, hasRows)
}

func (f *Fit) likelihoodSection() section {
	return section{
		Title: "Ranking: who predicts the people?",
		Text: "A learner hears one generation of a chain, and scores what the next produced. Its setting and its " +
			"lapse rate are chosen on the other chains; the table gives those that are best on all. The lapse is " +
			"the share of items put down to P0, which has uniform tokens and a geometric length. " +
			"Logarithms are natural.",
		Tables: f.rankingTables(fit.ByLikelihood, pageRows),
		Figures: rankingFigure(f.rivals(fit.ByLikelihood), f.overBaseline, "ranking", "log-likelihood above P0",
			"held-out log-likelihood less that of P0, with its 95% interval, paired by chain."),
	}
}

func (f *Fit) acceptanceSection() section {
	return section{
		Title: "Learners without probabilities",
		Text: "Acceptance is the share of the people's items that a learner accepts, less the share of their foils " +
			"(near misses) that it accepts. The two shares in the table are those of the best setting.",
		Tables: f.rankingTables(fit.ByAcceptance, pageRows),
		Figures: rankingFigure(f.rivals(fit.ByAcceptance), estimateOf, "ranking-acceptance", "acceptance",
			"held-out acceptance, with its 95% interval over chains."),
	}
}

// rankingFigure has a row for each of some learners, if there are any. Their scores have a floor of 0.
func rankingFigure(
	learners []fit.Learner, scoreOf func(fit.Learner) fit.Estimate, name, label, caption string,
) []*pageFigure {
	if learners == nil {
		return nil
	}
	learners = head(learners, maxRankingRows)
	var dots figure.Series
	for row, l := range learners {
		dots.Points = append(dots.Points, estimatePoint(float64(row), scoreOf(l)))
	}
	chart := figure.Dots{
		Rows: fitNames(learners), Value: figure.Axis{Label: label, Floor: true}, Series: []figure.Series{dots},
	}
	return []*pageFigure{{Name: name, Caption: caption, chart: chart}}
}
