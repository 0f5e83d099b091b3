package agents

import (
	"slices"

	"patois/learners/random"
)

// A lottery draws places in proportion to their weights, or uniformly when those are all 0. A draw
// takes constant time on average, by Chen and Asau's guide table, and draws may be concurrent.
type lottery struct {
	weights []float64
	// ends[i] is the sum of the weights up to place i, scaled so that the last is len(ends).
	ends []float64
	// guide[k] is the first place whose end is above k.
	guide []uint32
}

func (l *lottery) reset(size int, weight func(place int) float64) {
	l.weights, l.ends, l.guide = slices.Grow(l.weights[:0], size), slices.Grow(l.ends[:0], size), slices.Grow(l.guide[:0], size)
	total := 0.0
	for place := range size {
		w := weight(place)
		total += w
		l.weights, l.ends = append(l.weights, w), append(l.ends, total)
	}
	if total == 0 {
		l.reset(size, func(int) float64 { return 1 })
		return
	}
	for place := range l.ends {
		l.ends[place] = l.ends[place] / total * float64(size)
		for float64(len(l.guide)) < l.ends[place] {
			l.guide = append(l.guide, uint32(place))
		}
	}
}

func (l *lottery) draw(rng *random.Stream) uint32 {
	ticket := rng.Float64() * float64(len(l.ends))
	place := l.guide[int(ticket)]
	for l.ends[place] <= ticket {
		place++
	}
	return place
}

// drawAmong draws from one place and some others.
func (l *lottery) drawAmong(own uint32, others []uint32, rng *random.Stream) uint32 {
	total := 0.0
	for _, place := range others {
		total += l.weights[place]
	}
	if total += l.weights[own]; total == 0 {
		if i := rng.IntN(len(others) + 1); i < len(others) {
			return others[i]
		}
		return own
	}
	ticket, end := rng.Float64()*total, 0.0
	for _, place := range others {
		if end += l.weights[place]; ticket < end {
			return place
		}
	}
	return own
}
