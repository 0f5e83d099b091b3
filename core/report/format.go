package report

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"patois/core/report/figure"
	"patois/core/statistics"
)

// like writes a value to the precision that suits another. It is empty for NaN.
func like(value, scale float64) string {
	format, digits := byte('f'), 3
	switch size := math.Abs(scale); {
	case math.IsNaN(value):
		return ""
	case size >= 1e7:
		format, digits = 'e', 1
	case size >= 1000:
		digits = 0
	case size >= 10:
		digits = 1
	}
	text := strconv.FormatFloat(value, format, digits, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	} else if rest, negative := strings.CutPrefix(text, "-"); negative {
		return "−" + rest
	}
	return text
}

func number(value float64) string { return like(value, value) }

// estimate writes a mean with its margin, if it has one.
func estimate(s statistics.Sample) string {
	mean, margin := s.Mean(), s.Margin()
	if math.IsNaN(margin) {
		if mean > 1 && mean < 1e7 && mean == math.Trunc(mean) {
			return strconv.Itoa(int(mean))
		}
		return number(mean)
	}
	scale := max(math.Abs(mean), margin)
	return like(mean, scale) + " ± " + like(margin, scale)
}

func between(low, high float64) string {
	if math.IsNaN(low) {
		return ""
	}
	scale := max(math.Abs(low), math.Abs(high))
	return like(low, scale) + " to " + like(high, scale)
}

func pValue(p statistics.Number) string {
	if p < 0.001 {
		return "< 0.001"
	}
	return number(float64(p))
}

func duration(seconds float64) string {
	switch {
	case seconds >= 7200:
		return fmt.Sprintf("%.1f h", seconds/3600)
	case seconds >= 10:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 0.01:
		return "< 0.01 s"
	}
	return fmt.Sprintf("%.2f s", seconds)
}

// Plural writes a count with its noun, as in "1 run" and "2 runs".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// runCount writes how many of a condition's runs count, and what became of the others.
func (s *Study) runCount(counted int, summary statistics.Summary) string {
	text := strconv.Itoa(counted)
	if failed := len(summary.Failures); failed > 0 {
		text += fmt.Sprintf(", %d failed", failed)
	}
	if missing := s.Replicates - summary.Finished - len(summary.Failures); missing > 0 {
		text += fmt.Sprintf(", %d to do", missing)
	}
	return text
}

// method says what the numbers are.
func (s *Study) method() string {
	if s.Replicates == 1 {
		return "one replicate, so no interval"
	}
	if s.incomplete {
		return "mean of the finished replicates, with its 95% interval"
	}
	return fmt.Sprintf("mean of %d replicates with its 95%% interval", s.Replicates)
}

func point(x float64, s statistics.Sample) figure.Point {
	low, high := s.Interval()
	return figure.Point{X: x, Y: s.Mean(), Low: low, High: high}
}

// exact is a point with no interval.
func exact(x, y float64) figure.Point {
	return figure.Point{X: x, Y: y, Low: math.NaN(), High: math.NaN()}
}

// shellCommand quotes the arguments of patois for a POSIX shell.
func shellCommand(args []string) string {
	words, safe := []string{"patois"}, regexp.MustCompile(`^[\w./,:+@%-][\w./,:+@%=-]*$`)
	for _, arg := range args {
		if !safe.MatchString(arg) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
