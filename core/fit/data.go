package fit

import (
	"math"

	"patois/core/record"
	"patois/learners/language"
)

// An Item is something that a person produced after the first generation of a chain. Learners score these.
type Item struct {
	*language.Utterance
	// Generation is numbered as in the data, and Number counts its items from 1.
	Generation, Number int
	// Heard says that the generation before produced it too.
	Heard bool
	// Baseline is its log probability under P0.
	Baseline float64
}

// A Chain is one of the people's, with the items that are scored, in the order of a run's scores.
type Chain struct {
	language.Chain
	Items []Item
}

// readChains returns those of a manifest.
func readChains(stored []record.Chain) []Chain {
	chains := make([]Chain, len(stored))
	var all []*language.Utterance
	for i, chain := range stored {
		chains[i].Chain = language.Chain{Name: chain.Name, First: chain.First}
		for _, production := range chain.Generations {
			items := utterancesOf(production)
			chains[i].Generations = append(chains[i].Generations, items)
			all = append(all, items...)
		}
	}
	p0 := newBaseline(all)
	for i := range chains {
		chains[i].listItems(p0)
	}
	return chains
}

func utterancesOf(production record.Production) []*language.Utterance {
	items := make([]*language.Utterance, len(production.Forms))
	for i, form := range production.Forms {
		items[i] = &language.Utterance{Form: language.Phrase(form)}
	}
	for i, meaning := range production.Meanings {
		items[i].Meaning = language.Phrase(meaning)
	}
	return items
}

func (c *Chain) listItems(p0 baseline) {
	for step, produced := range c.Generations[1:] {
		heard := language.Count(c.Generations[step])
		for i, u := range produced {
			c.Items = append(c.Items, Item{
				Utterance:  u,
				Generation: c.First + 1 + step,
				Number:     i + 1,
				Heard:      heard.Holds(u),
				Baseline:   p0.logProb(u.Form),
			})
		}
	}
}

// A baseline is P0: uniform tokens, and a geometric length from 1 with the data's mean.
type baseline struct {
	tokens int
	// ending is the chance that a form ends after a token.
	ending float64
}

func newBaseline(all []*language.Utterance) baseline {
	length := 0
	for _, u := range all {
		length += u.Form.Len()
	}
	return baseline{tokens: len(language.FormTokens(all)), ending: float64(len(all)) / float64(length)}
}

func (b baseline) logProb(form language.Phrase) float64 {
	length := float64(form.Len())
	logProb := math.Log(b.ending) - length*math.Log(float64(b.tokens))
	if length > 1 { // where every form has one token, the logarithm is infinite
		logProb += (length - 1) * math.Log1p(-b.ending)
	}
	return logProb
}
