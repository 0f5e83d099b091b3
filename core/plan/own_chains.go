package plan

import (
	"maps"
	"slices"

	"patois/agents/measure"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
)

// OwnChains returns, for a point of a fit, the scenario in which its learners pass on the people's first
// generations among themselves. Its founders stand in for the people's second generation.
func (p *Plan) OwnChains(point scenario.Point) (scenario.File, error) {
	file := p.FileAt(point)
	file.ForFit = false
	people := describeProduction(p.Observed)
	settings := map[string]any{
		"description": "Chains of a fitted learner, each started from the first generation of a chain of people.",
		"replicates":  point.Replicates * len(p.Observed),
		"generations": people.generations - 1,
		"measures":    people.measures(),
	}
	maps.Copy(settings, people.transmission(file))
	var err error
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		file, err = file.With(key, settings[key])
		if err != nil {
			return file, err
		}
	}
	if point.Observed.Children != nil { // it concerns only scoring
		return file.Set("observed.children=")
	}
	return file, nil
}

// A production is how people produced, after the first generation of each chain.
type production struct {
	// generations is the most in any chain, and forms the median number in a generation.
	generations, forms int
	hasMeanings        bool
	// everyMeaning says that the median generation has all the meanings, and that one is hardly ever repeated
	// within a generation. distinct says that a form hardly ever is.
	everyMeaning, distinct bool
}

// itemsForEachSlip allows for the few repeats that an experiment which forbids them still lets through.
const itemsForEachSlip = 100

func describeProduction(chains []record.Chain) production {
	var people production
	var sizes []int
	var items, repeatedForms, repeatedMeanings int
	meanings := map[string]bool{}
	for _, chain := range chains {
		people.generations = max(people.generations, len(chain.Generations)-1)
		for _, produced := range chain.Generations[1:] {
			sizes = append(sizes, len(produced.Forms))
			items += len(produced.Forms)
			repeatedForms += repeatsIn(produced.Forms)
			repeatedMeanings += repeatsIn(produced.Meanings)
			for _, meaning := range produced.Meanings {
				meanings[meaning] = true
			}
		}
	}
	slices.Sort(sizes)
	people.forms = sizes[len(sizes)/2]
	people.hasMeanings = len(meanings) > 0
	people.everyMeaning = people.forms == len(meanings) && repeatedMeanings <= items/itemsForEachSlip
	people.distinct = repeatedForms <= items/itemsForEachSlip
	return people
}

func repeatsIn(texts []string) int {
	distinct, _ := learners.Distinct(texts)
	return len(texts) - len(distinct)
}

// transmission returns, by dotted key, the settings with which a learner produces so, but for any that are given.
func (people production) transmission(given scenario.File) map[string]any {
	settings := map[string]any{}
	produce := given.Text("transmission.produce")
	everyMeaning := produce == "every_meaning" || produce == "" && people.everyMeaning
	if produce == "" {
		settings["transmission.produce"] = people.forms
	}
	if everyMeaning {
		settings["transmission.produce"] = "every_meaning"
	} else if given.Text("transmission.distinct") == "" {
		settings["transmission.distinct"] = people.distinct
	}
	return settings
}

// measures returns the statistics of labs that apply.
func (people production) measures() []string {
	names := measure.LabColumns().Names()
	return slices.DeleteFunc(names, func(name string) bool { return name == "structure" && !people.hasMeanings })
}
