package agents

import (
	"slices"

	"patois/learners/random"
)

// weightedPlaces draws places in proportion to their weights, or uniformly when those are all 0. A
// draw takes constant time on average, by Chen and Asau's guide table, and draws may be concurrent.
type weightedPlaces struct {
	// first is the number of the first place. The slices count from it.
	first   uint32
	weights []float64
	// ends[i] is the sum of the weights up to place i, scaled so that the last is len(ends).
	ends []float64
	// guide[k] is the first place whose end is above k.
	guide []uint32
}

// reset gives each of size places its weight.
func (w *weightedPlaces) reset(size int, weightOf func(place int) float64) {
	w.weights = slices.Grow(w.weights[:0], size)
	w.ends = slices.Grow(w.ends[:0], size)
	w.guide = slices.Grow(w.guide[:0], size)
	total := 0.0
	for place := range size {
		weight := weightOf(place)
		total += weight
		w.weights = append(w.weights, weight)
		w.ends = append(w.ends, total)
	}
	if total == 0 {
		w.reset(size, func(int) float64 { return 1 })
		return
	}
	for place := range w.ends {
		w.ends[place] = w.ends[place] / total * float64(size)
		for float64(len(w.guide)) < w.ends[place] {
			w.guide = append(w.guide, uint32(place))
		}
	}
}

func (w *weightedPlaces) draw(rng *random.Stream) uint32 {
	point := rng.Float64() * float64(len(w.ends))
	place := w.guide[int(point)]
	for w.ends[place] <= point {
		place++
	}
	return w.first + place
}

// drawAmong draws from one place and its neighbours, each with its weight times that of its tie. If
// their weights are all 0, it goes by the ties alone.
func (w *weightedPlaces) drawAmong(own uint32, others []uint32, ties *Ties, rng *random.Stream) uint32 {
	total := 0.0
	for i, place := range others {
		total += w.weights[place-w.first] * ties.weight(i)
	}
	total += w.weights[own-w.first] * ties.mean()
	if total == 0 {
		i := ties.drawWithOwn(len(others), rng)
		if i < len(others) {
			return others[i]
		}
		return own
	}
	point := rng.Float64() * total
	end := 0.0
	for i, place := range others {
		end += w.weights[place-w.first] * ties.weight(i)
		if point < end {
			return place
		}
	}
	return own
}
