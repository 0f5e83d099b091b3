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

// InvasionTables returns the chances of taking over, and how lenient each side was.
func (s *Study) InvasionTables(rows int) []table.Table {
	swept := s.swept()
	fates := s.keyed(swept, "invader", "won", "lost", "undecided", "chance", "95% interval", "neutral", "verdict")
	lenience := s.keyed(swept, "invader", "its overacceptance", "resident", "its overacceptance")
	for _, v := range statistics.Thin(s.Invasions, rows) {
		c := s.condition(v.Summary)
		fates.Add(levels(swept, c, v.Invader, strconv.Itoa(v.Won), strconv.Itoa(v.Lost), strconv.Itoa(v.Undecided),
			number(float64(v.Chance)), between(float64(v.Low), float64(v.High)), number(v.Neutral), prospect(v))...)
		if v.InvaderOveracceptance.N+v.ResidentOveracceptance.N > 0 {
			lenience.Add(levels(swept, c, v.Invader, estimate(v.InvaderOveracceptance), v.Resident, estimate(v.ResidentOveracceptance))...)
		}
	}
	fates.Labels, lenience.Labels = len(swept)+1, len(swept)+1
	fates.Title = "Invasion: the runs in which the invader took over, against the neutral chance, its starting share."
	lenience.Title = "A hearer earns fitness by accepting. Each side's overacceptance, while it lived:"
	if slices.ContainsFunc(s.Invasions, func(v statistics.Invasion) bool { return v.Undecided > 0 && v.Summary.Finished > 1 }) {
		fates.Notes = append(fates.Notes, "An interval allows for the undecided runs to go either way. More generations would narrow it.")
	}
	if left := len(s.Invasions) - rows; left > 0 {
		fates.Notes = append(fates.Notes, fmt.Sprintf("patois compare --json gives %s.", Plural(left, "more row")))
	}
	fates.Trim()
	return []table.Table{fates, lenience}
}

const (
	favoured   = "above neutral"
	opposed    = "below neutral"
	unresolved = "not clear"
)

func prospect(v statistics.Invasion) string {
	switch {
	case float64(v.Low) > v.Neutral:
		return favoured
	case float64(v.High) < v.Neutral:
		return opposed
	}
	return unresolved
}

func (s *Study) invasionFinding() (sentences []string) {
	for _, v := range statistics.Thin(s.Invasions, fewConditions) {
		sentence := fmt.Sprintf("%s took over from %s in %d of %s", v.Invader, v.Resident, v.Won, Plural(v.Won+v.Lost+v.Undecided, "run"))
		if where := describe(s.swept(), s.condition(v.Summary)); where != "" {
			sentence = "With " + where + ", " + sentence
		}
		if v.Undecided > 0 {
			sentence += fmt.Sprintf(" (%d undecided)", v.Undecided)
		}
		relation := map[string]string{favoured: "clearly above", opposed: "clearly below", unresolved: "no clear difference from"}[prospect(v)]
		sentences = append(sentences, fmt.Sprintf("%s: %s the neutral chance of %s.", sentence, relation, number(v.Neutral)))
	}
	return sentences
}

func (s *Study) invasionSection() section {
	sec := section{Title: "Invasion"}
	if s.Invasions == nil {
		return sec
	}
	sec.Tables = s.InvasionTables(pageRows)
	var invaders []string
	byInvader := map[string]map[int]statistics.Invasion{}
	for _, v := range s.Invasions {
		if byInvader[v.Invader] == nil {
			byInvader[v.Invader], invaders = map[int]statistics.Invasion{}, append(invaders, v.Invader)
		}
		byInvader[v.Invader][s.condition(v.Summary)] = v
	}
	for _, invader := range statistics.Thin(invaders, maxPanels) {
		resident := s.Invasions[0].Resident
		if slices.ContainsFunc(s.Invasions, func(v statistics.Invasion) bool { return v.Resident != resident }) {
			resident = "the resident"
		}
		of := func(label string, role figure.Role, value func(statistics.Invasion) figure.Point) quantity {
			return quantity{label, role, func(c int) figure.Point {
				if v, ok := byInvader[invader][c]; ok {
					return value(v)
				}
				return exact(0, math.NaN())
			}}
		}
		sec.Figures = slices.Concat(sec.Figures, s.across(profile{
			name: "invasion-" + invader, axis: figure.Axis{Label: "chance that " + invader + " takes over"}, when: "with its exact 95% interval",
			quantities: []quantity{of(invader, figure.Simulated, func(v statistics.Invasion) figure.Point {
				return figure.Point{Y: float64(v.Chance), Low: float64(v.Low), High: float64(v.High)}
			})},
			guides: []quantity{of("neutral", figure.Reference, func(v statistics.Invasion) figure.Point { return exact(0, v.Neutral) })},
		}), s.across(profile{
			name: "lenience-" + invader, axis: figure.Axis{Label: "overacceptance"}, when: "while each side lived: " + s.method(),
			quantities: []quantity{
				of(invader, figure.Simulated, func(v statistics.Invasion) figure.Point { return point(0, v.InvaderOveracceptance) }),
				of(resident, figure.Simulated, func(v statistics.Invasion) figure.Point { return point(0, v.ResidentOveracceptance) }),
			},
		}))
	}
	return sec
}
