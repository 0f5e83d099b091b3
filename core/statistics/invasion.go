package statistics

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"patois/core/results"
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
	// Neutral is the chance of a kind that is no fitter than the rest: its share of the founders.
	Neutral float64 `json:"neutral"`
	// Each run gives a kind's mean over the generations in which it was measured.
	InvaderOveracceptance  Sample `json:"invader_overacceptance"`
	ResidentOveracceptance Sample `json:"resident_overacceptance"`
}

// Invasions returns those of every mixed population whose shares were measured.
func Invasions(f *results.Folder, summaries []Summary) ([]Invasion, error) {
	return stored(f).invasions(summaries)
}

func (r runs) invasions(summaries []Summary) (invasions []Invasion, _ error) {
	for _, s := range summaries {
		if len(s.Founders) < 2 {
			continue
		}
		kinds := slices.SortedFunc(maps.Keys(s.Founders), func(a, b string) int { return cmp.Or(s.Founders[b]-s.Founders[a], cmp.Compare(a, b)) })
		for _, invader := range kinds[1:] {
			if s.Place("share."+invader) < 0 {
				continue
			}
			invasion, err := r.invasion(s, invader, kinds[0])
			if err != nil {
				return nil, err
			}
			invasions = append(invasions, invasion)
		}
	}
	return invasions, nil
}

func (r runs) invasion(s Summary, invader, resident string) (Invasion, error) {
	v := Invasion{Summary: s, Values: s.Values, Invader: invader, Resident: resident}
	places := s.Places([]string{"share." + invader, "overacceptance." + invader, "overacceptance." + resident})
	for replicate := range r.replicates {
		var lenience [2]Sample
		share := math.NaN()
		_, err := r.read(s.Condition, replicate, func(_ int, values []float64) {
			share = values[places[0]]
			for side, at := range places[1:] {
				if at >= 0 {
					lenience[side].Add(values[at])
				}
			}
		})
		switch {
		case err != nil:
			return v, err
		case share == 1:
			v.Won++
		case share == 0:
			v.Lost++
		case share > 0:
			v.Undecided++
		}
		v.InvaderOveracceptance.Add(lenience[0].Mean())
		v.ResidentOveracceptance.Add(lenience[1].Mean())
	}
	size := 0
	for _, founders := range s.Founders {
		size += founders
	}
	v.Neutral = float64(s.Founders[invader]) / float64(size)
	ended := v.Won + v.Lost + v.Undecided
	low, _ := chanceBounds(v.Won, ended)
	_, high := chanceBounds(v.Won+v.Undecided, ended)
	if ended < 2 {
		low, high = math.NaN(), math.NaN()
	}
	v.Chance, v.Low, v.High = Number(v.Won)/Number(ended), Number(low), Number(high)
	return v, nil
}
