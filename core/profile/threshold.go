package profile

import (
	"fmt"
	"math"

	"patois/core/statistics"
)

// threshold returns the row of a task that counts sentences. Its mean is where the mean score reaches the
// level, and its interval is where the two ends of the score's interval do. So no replicate is left out
// for never getting there. The sentences must be in increasing order.
func threshold(sentences []float64, scores []statistics.Sample, level float64) Row {
	var means, lows, highs []float64
	for _, score := range scores {
		low, high := score.Interval()
		means = append(means, score.Mean())
		lows = append(lows, low)
		highs = append(highs, high)
	}
	needed := crossing(sentences, means, level)
	switch {
	case needed == 0:
		return Unmeasured("", ReachedAtOnce, fmt.Sprintf("%g sentences, the fewest tried, are enough", sentences[0]))
	case math.IsInf(needed, 1):
		most := sentences[len(sentences)-1]
		return Unmeasured("", NotReached, fmt.Sprintf("%g sentences, the most tried, are too few", most))
	}
	estimate := Estimate{Mean: needed, Low: crossing(sentences, highs, level), High: crossing(sentences, lows, level)}
	return Row{Status: Measured, Estimate: estimate}
}

// crossing returns the sentences from which a curve stays at or above a level, interpolated over their
// logarithm. It is 0 if the curve is never below, infinite if it ends below, and NaN if the curve is.
func crossing(sentences, curve []float64, level float64) float64 {
	below := -1
	for i, value := range curve {
		if math.IsNaN(value) {
			return value
		}
		if value < level {
			below = i
		}
	}
	switch below {
	case -1:
		return 0
	case len(curve) - 1:
		return math.Inf(1)
	}
	share := (level - curve[below]) / (curve[below+1] - curve[below])
	return sentences[below] * math.Pow(sentences[below+1]/sentences[below], share)
}
