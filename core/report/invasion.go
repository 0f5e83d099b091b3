package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/statistics"
)

// invasionTables returns the chances of taking over, and each side's overacceptance, in at most so many rows.
func (a *Analysis) invasionTables(rows int) []table.Table {
	swept := a.swept()
	chances := keyedTable(swept, "invader", "won", "lost", "undecided", "chance", "95% interval", "neutral", "verdict")
	chances.Labels++
	chances.Title = "Invasion: the runs in which the invader took over, against the neutral chance, its starting share."
	sides := keyedTable(swept, "invader", "its overacceptance", "resident", "its overacceptance")
	sides.Labels++
	sides.Title = "A hearer earns fitness by accepting. Each side's overacceptance, while it lived:"
	for _, v := range statistics.Thin(a.Invasions, rows) {
		verdict, _ := againstNeutral(v)
		chances.Add(keyedRow(swept, v.Summary.Index,
			v.Invader, strconv.Itoa(v.Won), strconv.Itoa(v.Lost), strconv.Itoa(v.Undecided),
			number(float64(v.Chance)), between(float64(v.Low), float64(v.High)),
			number(float64(v.Neutral)), verdict)...)
		if v.InvaderOveracceptance.N+v.ResidentOveracceptance.N > 0 {
			sides.Add(keyedRow(swept, v.Summary.Index,
				v.Invader, estimate(v.InvaderOveracceptance), v.Resident, estimate(v.ResidentOveracceptance))...)
		}
	}
	if slices.ContainsFunc(a.Invasions, lacksNeutral) {
		chances.Title = "Invasion: the runs in which the invader took over."
		chances.Notes = append(chances.Notes,
			"With groups no neutral chance is given, as it depends on their mixes and their contact.")
	}
	widened := func(v statistics.Invasion) bool { return v.Undecided > 0 && v.Summary.Finished > 1 }
	if slices.ContainsFunc(a.Invasions, widened) {
		chances.Notes = append(chances.Notes,
			"An interval allows for the undecided runs to go either way. More generations would narrow it.")
	}
	chances.Notes = append(chances.Notes, onlyInJSON(len(a.Invasions)-rows)...)
	chances.Trim()
	return []table.Table{chances, sides}
}

func lacksNeutral(v statistics.Invasion) bool { return math.IsNaN(float64(v.Neutral)) }

// againstNeutral says how an invader's chance stands to any neutral one, for a table and for a sentence.
func againstNeutral(v statistics.Invasion) (cell, phrase string) {
	switch {
	case lacksNeutral(v):
		return "", ""
	case v.Low > v.Neutral:
		return "above neutral", "clearly above"
	case v.High < v.Neutral:
		return "below neutral", "clearly below"
	}
	return "not clear", "no clear difference from"
}

func (a *Analysis) invasionFinding() []string {
	var sentences []string
	for _, v := range statistics.Thin(a.Invasions, fewConditions) {
		text := fmt.Sprintf("%s took over from %s in %d of %s", v.Invader, v.Resident, v.Won, Plural(v.Ended(), "run"))
		where := describe(a.swept(), v.Summary.Index)
		if where != "" {
			text = "With " + where + ", " + text
		}
		if v.Undecided > 0 {
			text += fmt.Sprintf(" (%d undecided)", v.Undecided)
		}
		_, phrase := againstNeutral(v)
		if phrase != "" {
			text += fmt.Sprintf(": %s the neutral chance of %s", phrase, number(float64(v.Neutral)))
		}
		sentences = append(sentences, text+".")
	}
	return sentences
}

func (a *Analysis) invasionSection() section {
	sec := section{Title: "Invasion", Tables: a.invasionTables(pageRows)}
	byInvader := statistics.Group(a.Invasions, func(v statistics.Invasion) string { return v.Invader })
	for _, invasions := range statistics.Thin(byInvader, maxPanels) {
		sec.Figures = append(sec.Figures, a.invasionFigures(invasions)...)
	}
	return sec
}

// invasionFigures draws the invasions of one invader: its chance, and each side's overacceptance.
func (a *Analysis) invasionFigures(invasions []statistics.Invasion) []*pageFigure {
	invader := invasions[0].Invader
	chances := a.newQuantity(invader, figure.Simulated)
	neutrals := a.newQuantity("neutral", figure.Reference)
	invaders := a.newQuantity(invader, figure.Simulated)
	residents := a.newQuantity(invasions[0].Resident, figure.Simulated)
	for _, v := range invasions {
		c := v.Summary.Index
		chances.points[c] = figure.Point{Y: float64(v.Chance), Low: float64(v.Low), High: float64(v.High)}
		neutrals.points[c] = exact(0, float64(v.Neutral))
		invaders.points[c] = point(0, v.InvaderOveracceptance)
		residents.points[c] = point(0, v.ResidentOveracceptance)
		if v.Resident != residents.label {
			residents.label = "the resident"
		}
	}
	chance := spread{
		name:       "invasion-" + invader,
		axis:       figure.Axis{Label: "chance that " + invader + " takes over"},
		when:       "by the last generation",
		method:     "the share of runs won, with its exact 95% interval",
		quantities: []quantity{chances},
		guides:     []quantity{neutrals},
	}
	sides := spread{
		name:       "lenience-" + invader,
		axis:       figure.Axis{Label: "overacceptance"},
		when:       "while each side lived",
		quantities: []quantity{invaders, residents},
	}
	return slices.Concat(a.across(chance), a.across(sides))
}
