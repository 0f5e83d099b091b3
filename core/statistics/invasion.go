package statistics

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"patois/core/record"
)

// An Invasion is the fate of one kind of learner in a mixed population.
type Invasion struct {
	Summary Summary  `json:"-"`
	Values  []string `json:"values,omitempty"`
	// Resident is the kind with the most founders, and Invader any other.
	Invader  string `json:"invader"`
	Resident string `json:"resident"`
	// Won counts the runs that ended with invaders alone, Lost those with none, and Undecided the rest.
	Won       int `json:"won"`
	Lost      int `json:"lost"`
	Undecided int `json:"undecided"`
	// Chance is the share of runs won. Low counts the undecided as lost, and High as won.
	Chance Number `json:"chance"`
	Low    Number `json:"low"`
	High   Number `json:"high"`
	// Neutral is the chance of a kind that is no fitter than the rest: its share of the founders. It is NaN
	// with several groups, where it also depends on their mixes and their contact.
	Neutral Number `json:"neutral"`
	// Each run gives a kind's mean over the generations in which it was measured.
	InvaderOveracceptance  Sample `json:"invader_overacceptance"`
	ResidentOveracceptance Sample `json:"resident_overacceptance"`
}

// Invasions returns those of every mixed population whose shares were measured, and are left to selection.
func Invasions(runs Reader, summaries []Summary) ([]Invasion, error) {
	var invasions []Invasion
	for _, s := range summaries {
		if !isMix(s.Condition) || s.Closed || s.FixedKinds {
			continue
		}
		kinds := slices.SortedFunc(maps.Keys(s.Founders), func(a, b string) int {
			return cmp.Or(s.Founders[b]-s.Founders[a], cmp.Compare(a, b))
		})
		for _, invader := range kinds[1:] {
			if s.Like(record.Column{Measure: Shares, Subject: invader}).N == 0 {
				continue
			}
			invasion := Invasion{Summary: s, Values: s.Values, Invader: invader, Resident: kinds[0]}
			if err := invasion.countRuns(runs); err != nil {
				return nil, err
			}
			invasion.estimateChance()
			invasions = append(invasions, invasion)
		}
	}
	return invasions, nil
}

// countRuns fills in how the runs ended, and each side's overacceptance.
func (v *Invasion) countRuns(runs Reader) error {
	columns := v.Summary.Columns
	shareAt := Find(columns, record.Column{Measure: Shares, Subject: v.Invader})
	invaderAt := Find(columns, record.Column{Measure: Overacceptance, Subject: v.Invader})
	residentAt := Find(columns, record.Column{Measure: Overacceptance, Subject: v.Resident})
	for replicate := range v.Summary.Replicates {
		var invader, resident Sample
		lastShare := math.NaN()
		_, err := read(runs, v.Summary.Condition, replicate, func(_ int, values row) {
			lastShare = values.at(shareAt)
			invader.Add(values.at(invaderAt))
			resident.Add(values.at(residentAt))
		})
		if err != nil {
			return err
		}
		switch {
		case lastShare == 1:
			v.Won++
		case lastShare == 0:
			v.Lost++
		case lastShare > 0:
			v.Undecided++
		}
		v.InvaderOveracceptance.Add(invader.Mean())
		v.ResidentOveracceptance.Add(resident.Mean())
	}
	return nil
}

// Ended counts the runs that finished.
func (v *Invasion) Ended() int { return v.Won + v.Lost + v.Undecided }

// estimateChance fills in the chance of winning, its interval, and the neutral chance.
func (v *Invasion) estimateChance() {
	// Founders are placed at random, so each is as likely to be the ancestor of all, whatever a schedule does.
	v.Neutral = Number(v.Summary.Founders[v.Invader]) / Number(v.Summary.FounderCount())
	if len(v.Summary.Groups) > 1 {
		v.Neutral = Number(math.NaN())
	}
	v.Chance = Number(v.Won) / Number(v.Ended())
	v.Low = Number(math.NaN())
	v.High = Number(math.NaN())
	if v.Ended() > 1 {
		low, _ := chanceBounds(v.Won, v.Ended())
		_, high := chanceBounds(v.Won+v.Undecided, v.Ended())
		v.Low = Number(low)
		v.High = Number(high)
	}
}

// chanceBounds returns Clopper and Pearson's interval for the chance of winning, which is exact.
func chanceBounds(won, runs int) (low, high float64) {
	high = 1
	if won > 0 {
		low = distuv.Beta{Alpha: float64(won), Beta: float64(runs - won + 1)}.Quantile((1 - Confidence) / 2)
	}
	if won < runs {
		high = distuv.Beta{Alpha: float64(won + 1), Beta: float64(runs - won)}.Quantile((1 + Confidence) / 2)
	}
	return low, high
}
