package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/dustin/go-humanize/english"

	"patois/core/report/figure"
	"patois/core/statistics"
)

// numberLike writes a value to the precision that suits a number of some size. It is empty for NaN.
func numberLike(value, size float64) string {
	var text string
	size = math.Abs(size)
	switch {
	case math.IsNaN(value):
		return ""
	case size >= 1e7:
		text = strconv.FormatFloat(value, 'e', 1, 64)
	case size >= 1000:
		text = strconv.FormatFloat(value, 'f', 0, 64)
	case size >= 10:
		text = strconv.FormatFloat(value, 'f', 1, 64)
	default:
		text = strconv.FormatFloat(value, 'f', 3, 64)
	}
	return withMinus(text)
}

// withMinus gives a number a true minus sign, or none if it was rounded to 0.
func withMinus(text string) string {
	digits, negative := strings.CutPrefix(text, "-")
	if negative && strings.Trim(digits, "0.") != "" {
		return "−" + digits
	}
	return digits
}

func number(value float64) string { return numberLike(value, value) }

// estimate writes a mean with its margin, if it has one.
func estimate(s statistics.Sample) string {
	mean := s.Mean()
	margin := s.Margin()
	if math.IsNaN(margin) {
		if mean > 1 && mean < 1e7 && mean == math.Trunc(mean) {
			return strconv.Itoa(int(mean))
		}
		return number(mean)
	}
	scale := max(math.Abs(mean), margin)
	return numberLike(mean, scale) + " ± " + numberLike(margin, scale)
}

func between(low, high float64) string {
	if math.IsNaN(low) {
		return ""
	}
	scale := max(math.Abs(low), math.Abs(high))
	return numberLike(low, scale) + " to " + numberLike(high, scale)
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
func Plural(n int, noun string) string { return english.Plural(n, noun, noun+"s") }

// listOf joins words as a sentence does: "a, b and c".
func listOf(words []string) string { return english.WordSeries(words, "and") }

// agree returns the form of a word that agrees with the number of some things.
func agree(things []string, singular, plural string) string {
	return english.PluralWord(len(things), singular, plural)
}

// capital starts a sentence, unless it starts with a name that a colon follows.
func capital(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if word == "" || word[0] < 'a' || word[0] > 'z' || strings.HasSuffix(word, ":") {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// A leftOut counts the things of one sort that a table has no room for.
type leftOut struct {
	count int
	noun  string
}

// leftOutNote says where to find what a table leaves out, if it leaves out anything. where starts the sentence.
func leftOutNote(where string, sorts ...leftOut) []string {
	var left []string
	for _, sort := range sorts {
		if sort.count > 0 {
			left = append(left, Plural(sort.count, "more "+sort.noun))
		}
	}
	if left == nil {
		return nil
	}
	return []string{where + " " + listOf(left) + "."}
}

// onlyInJSON is the [leftOutNote] of a table that no file has.
func onlyInJSON(rows int) []string {
	return leftOutNote("patois compare --json gives", leftOut{rows, "row"})
}

// runCount writes how many of a condition's runs count, and what became of the others.
func runCount(counted int, summary statistics.Summary) string {
	text := strconv.Itoa(counted)
	failed := len(summary.Failures)
	if failed > 0 {
		text += fmt.Sprintf(", %d failed", failed)
	}
	missing := summary.Replicates - summary.Finished - len(summary.Failures)
	if missing > 0 {
		text += fmt.Sprintf(", %d to do", missing)
	}
	return text
}

// method says what the numbers are.
func (a *Analysis) method() string {
	if a.Replicates == 1 {
		return "one replicate, so no interval"
	}
	if a.incomplete {
		return "mean of the finished replicates, with its 95% interval"
	}
	return fmt.Sprintf("mean of %d replicates with its 95%% interval", a.Replicates)
}

// point is a mean with its interval.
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
	return shellescape.QuoteCommand(append([]string{"patois"}, args...))
}
