package finiteug

import (
	"fmt"
	"slices"

	"patois/learners/random"
)

// tableSpace lays out a table by its parameters. A setting that has no language is a gap.
type tableSpace struct {
	listed *listed
	// count is the number of parameters.
	count int
	// grammars is indexed by setting, and settings by grammar.
	grammars []grammar
	settings []uint64
	// rising has the same settings, in order.
	rising []uint64
}

// newTableSpace takes each grammar's setting, as a digit for each parameter.
func newTableSpace(l *listed, digits []string) (*tableSpace, error) {
	t := &tableSpace{listed: l, count: len(digits[0])}
	if t.count > maxParameters {
		return nil, fmt.Errorf("%d parameters are over the limit of %d", t.count, maxParameters)
	}
	t.grammars = slices.Repeat([]grammar{l.gap()}, 1<<t.count)
	for g := range l.size {
		var setting uint64
		for i, digit := range digits[g] {
			setting |= uint64(digit-'0') << i
		}
		if other := t.grammars[setting]; other != l.gap() {
			return nil, fmt.Errorf("%s and %s have the same parameters", l.speakers[other].name, l.speakers[g].name)
		}
		t.grammars[setting] = g
		t.settings = append(t.settings, setting)
	}
	t.rising = slices.Sorted(slices.Values(t.settings))
	return t, nil
}

func (t *tableSpace) parameters() int                { return t.count }
func (t *tableSpace) grammar(setting uint64) grammar { return t.grammars[setting] }
func (t *tableSpace) setting(g grammar) uint64       { return t.settings[g] }
func (t *tableSpace) hasGaps() bool                  { return len(t.settings) < len(t.grammars) }

func (t *tableSpace) drawLanguage(rng *random.Stream) uint64 {
	return t.rising[rng.IntN(len(t.rising))]
}

// chanceOfGrammar returns the chance of drawing g, by setting each parameter i to 1 with probabilities[i].
func (t *tableSpace) chanceOfGrammar(probabilities []float64, g grammar) float64 {
	everyParameter := uint64(1)<<t.count - 1
	return chanceOfSetting(probabilities, everyParameter, t.settings[g])
}

func (t *tableSpace) mixtureChance(probabilities []float64, s *sentence) float64 {
	return t.weightedChance(func(g grammar) float64 { return t.chanceOfGrammar(probabilities, g) }, s)
}

// weightedChance returns the chance of s from a speaker who uses each grammar with some weight.
func (t *tableSpace) weightedChance(weight func(grammar) float64, s *sentence) float64 {
	chance := 0.0
	for g := range members(t.listed.blocks(), s.block) {
		chance += weight(g) * t.listed.chance(g, s)
	}
	return min(chance, 1)
}

func (t *tableSpace) mixtureEntropy(probabilities []float64) float64 {
	return entropyOf(t.listed.classes(0), func(s *sentence) float64 { return t.mixtureChance(probabilities, s) })
}
