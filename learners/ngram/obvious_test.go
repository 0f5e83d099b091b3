package ngram_test

import (
	"encoding/json"
	"slices"
	"strings"

	"patois/internal/testkit"
)

// obvious is the model written the slow way. It counts substrings of a corpus of one-letter words, in
// which ^ pads the start of a sentence and $ is its end.
type obvious struct {
	corpus []string
	order  int
	// lambda and ratio are nil where they are left out.
	lambda, ratio *float64
}

// alphabet has every token that a corpus may hold.
const alphabet = "abc$"

func (o obvious) params() string {
	params := map[string]any{"order": o.order}
	if o.lambda != nil {
		params["lambda"] = *o.lambda
	}
	if o.ratio != nil {
		params["accept_ratio"] = *o.ratio
	}
	return string(testkit.Must(json.Marshal(params)))
}

// padded returns a form as letters, after one mark of its start for Kneser-Ney, and otherwise order − 1.
func (o obvious) padded(form string) string {
	marks := o.order - 1
	if o.lambda == nil {
		marks = 1
	}
	return strings.Repeat("^", marks) + strings.ReplaceAll(form, " ", "")
}

// history returns the end of a padded prefix that the model sees.
func (o obvious) history(prefix string) string { return prefix[max(0, len(prefix)-(o.order-1)):] }

// counts returns the count of every n-gram with so many tokens. Under Kneser-Ney, one that is shorter
// than the order and does not start a sentence has the number of distinct tokens heard before it.
func (o obvious) counts(length int) map[string]float64 {
	counts := map[string]float64{}
	extended := map[string]bool{}
	for _, form := range o.corpus {
		text := o.padded(form) + "$"
		for start := 0; start+length <= len(text); start++ {
			ngram := text[start : start+length]
			switch {
			case strings.HasSuffix(ngram, "^"):
			case o.lambda != nil || length == o.order || start == 0:
				counts[ngram]++
			case !extended[text[start-1:start+length]]:
				extended[text[start-1:start+length]] = true
				counts[ngram]++
			}
		}
	}
	return counts
}

func (o obvious) probability(history string, next byte) float64 {
	counts := o.counts(len(history) + 1)
	count := counts[history+string(next)]
	total, types := 0.0, 0.0
	ofCount := map[float64]float64{1: 1, 2: 1}
	for ngram, n := range counts {
		ofCount[n]++
		if strings.HasPrefix(ngram, history) {
			total += n
			types++
		}
	}
	if history == "" {
		return count / total
	}
	lower := o.probability(history[1:], next)
	switch {
	case total == 0:
		return lower
	case o.lambda != nil:
		return *o.lambda*count/total + (1-*o.lambda)*lower
	}
	discount := ofCount[1] / (ofCount[1] + 2*ofCount[2])
	return max(count-discount, 0)/total + discount*types/total*lower
}

// A prediction has the probability of one token of a form, and of every token in its place.
type prediction struct {
	probability float64
	all         []float64
}

func (o obvious) predictions(form string) []prediction {
	var predictions []prediction
	text := o.padded(form) + "$"
	for at := len(o.padded("")); at < len(text); at++ {
		history := o.history(text[:at])
		p := prediction{probability: o.probability(history, text[at])}
		for _, next := range []byte(alphabet) {
			p.all = append(p.all, o.probability(history, next))
		}
		predictions = append(predictions, p)
	}
	return predictions
}

// acceptRatio returns the ratio given, or else the one at which no more than 5% of the corpus is rejected.
func (o obvious) acceptRatio() float64 {
	if o.ratio != nil {
		return *o.ratio
	}
	var leastOdds []float64
	for _, form := range o.corpus {
		least := 0.05
		for _, p := range o.predictions(form) {
			least = min(least, p.probability/slices.Max(p.all))
		}
		leastOdds = append(leastOdds, least)
	}
	slices.Sort(leastOdds)
	return leastOdds[len(leastOdds)/20]
}

// rate returns a form's probability under the model, and when only tokens that ratio allows are drawn.
func (o obvious) rate(form string, ratio float64) (smoothed, drawn float64) {
	smoothed, drawn = 1, 1
	for _, p := range o.predictions(form) {
		least := ratio*slices.Max(p.all) - 1e-13
		allowed := 0.0
		for _, probability := range p.all {
			if probability >= least {
				allowed += probability
			}
		}
		smoothed *= p.probability
		drawn *= p.probability / allowed
		if p.probability < least {
			drawn = 0
		}
	}
	return smoothed, drawn
}
