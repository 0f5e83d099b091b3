package scenario

import (
	"cmp"
	"encoding/json"
	"slices"

	"go.yaml.in/yaml/v4"
)

// With these limits, the combinations of all values can be numbered in 63 bits.
const (
	maxGenes        = 16
	maxValues       = 1000
	maxCombinations = 1e18
)

// A Gene is a setting that a child inherits.
type Gene struct {
	Name, Key string
	// Learner is the one whose setting it is. It is empty for transmission.sentences.
	Learner string
	// Values has the text of each, and Numbers the same, if all are numbers.
	Values  []string
	Numbers []float64
	// Start is the position of the founders' value.
	Start    int
	Mutation float64
	// Costs has one for each value, or none.
	Costs []float64

	values []*node
}

// IsParam reports whether it is a parameter of a plugin. Otherwise it is the number of sentences heard.
func (g Gene) IsParam() bool { return len(stepsOf(g.Key)) > 3 }

// Inheriting returns the point at which each of some genes has the value in a position.
func (s *Scenario) Inheriting(point Point, genes []Gene, positions []int) (Point, error) {
	root := point.root
	for i, gene := range genes {
		root = root.with(stepsOf(gene.Key), gene.values[positions[i]])
	}
	inheriting, err := s.changedPoint(point, root)
	inheriting.Evolve = point.Evolve
	inheriting.Schedule = point.Schedule
	return inheriting, err
}

// withGenes returns a point with its genes, each set to the founders' value.
func (s *Scenario) withGenes(point Point) (Point, error) {
	names := point.Order("evolve")
	if len(names) == 0 {
		return point, nil
	}
	var starts []int
	combinations := 1.0
	for _, name := range names {
		gene, err := s.readGene(point, name)
		if err != nil {
			return point, err
		}
		point.Genes = append(point.Genes, gene)
		starts = append(starts, gene.Start)
		combinations *= float64(len(gene.Values))
		if len(point.Genes) > maxGenes || combinations > maxCombinations {
			return point, point.Blame("evolve", "past the limit of %d settings, with %g combinations of their values",
				maxGenes, maxCombinations)
		}
	}
	return s.Inheriting(point, point.Genes, starts)
}

func (s *Scenario) readGene(point Point, name string) (Gene, error) {
	given := point.Evolve[name]
	gene := Gene{Name: name, Key: given.Key, Mutation: given.Mutation}
	for _, read := range []func(Point, *Gene) error{s.readGeneKey, s.readValues, s.readStart, readCosts} {
		if err := read(point, &gene); err != nil {
			return gene, err
		}
	}
	return gene, nil
}

// at returns the dotted key of one of the gene's own settings.
func (g Gene) at(key string) string { return "evolve." + g.Name + "." + key }

func (s *Scenario) readGeneKey(point Point, gene *Gene) error {
	steps := stepsOf(gene.Key)
	ofLearner := len(steps) > 2 && steps[0] == "learners"
	isSentences := gene.Key == "transmission.sentences" || ofLearner && len(steps) == 3 && steps[2] == "sentences"
	isParam := ofLearner && len(steps) > 3 && steps[2] == "params"
	if !isSentences && !isParam {
		return point.Blame(gene.at("key"), "%q cannot be inherited; give transmission.sentences, "+
			"learners.NAME.sentences or learners.NAME.params.PARAM", gene.Key)
	}
	if ofLearner {
		gene.Learner = steps[1]
	}
	if ofLearner && !slices.Contains(s.Labels, gene.Learner) {
		return point.Blame(gene.at("key"), "there is no learner %q%s", gene.Learner, Suggest(gene.Learner, s.Labels))
	}
	for _, other := range point.Genes {
		if overlap(gene.Key, other.Key) {
			return point.Blame(gene.at("key"), "%s evolves already, as %s", other.Key, other.Name)
		}
	}
	return nil
}

// readValues lists the gene's values, and checks each as its key's.
func (s *Scenario) readValues(point Point, gene *Gene) error {
	keySchema := s.schema.at(stepsOf(gene.Key))
	path := stepsOf(gene.at("values"))
	values, err := readList(path, point.root.at(path), keySchema)
	if err != nil {
		return err
	}
	if len(values) > maxValues {
		return point.Blame(gene.at("values"), "past the limit of %d values", maxValues)
	}
	for _, value := range values {
		value = value.normal(keySchema)
		if slices.Contains(gene.Values, value.String()) {
			return point.Blame(gene.at("values"), "%s is given twice", value)
		}
		gene.values = append(gene.values, value)
		gene.Values = append(gene.Values, value.String())
	}
	gene.Numbers = numbersOf(values, keySchema)
	return s.checkValues(point, *gene)
}

// A valuesInUse is the text of all that decides whether a gene's values fit its key.
type valuesInUse struct{ key, values, learner string }

// checkValues does its work once for all the points of a sweep that agree on the gene and its learner.
func (s *Scenario) checkValues(point Point, gene Gene) error {
	use := valuesInUse{gene.Key, point.Text(gene.at("values")), point.Text("learners." + gene.Learner)}
	if s.validValues[use] {
		return nil
	}
	for position := range gene.Values {
		if _, err := s.Inheriting(point, []Gene{gene}, []int{position}); err != nil {
			return err
		}
	}
	s.validValues[use] = true
	return nil
}

// numbersOf returns some values as numbers, or nil unless their schema reads them all so.
func numbersOf(values []*node, s schema) []float64 {
	var numbers []float64
	for _, value := range values {
		text, isNumber := value.data(s).(json.Number)
		if !isNumber {
			return nil
		}
		number, _ := text.Float64() // it is in normal form
		numbers = append(numbers, number)
	}
	return numbers
}

// readStart finds the founders' value: the gene's start, or else the value that its key has.
func (s *Scenario) readStart(point Point, gene *Gene) error {
	path := stepsOf(gene.Key)
	byDefault, err := s.defaultText(path)
	if err != nil {
		return err
	}
	own := point.Text(gene.Key)
	start := point.root.at(stepsOf(gene.at("start"))).normal(s.schema.at(path)).String()
	switch {
	case start == "":
		start = cmp.Or(own, byDefault)
	case own != "" && own != start:
		return point.Blame(gene.at("start"), "it is %s, but %s is set to %s; give only one of the two",
			start, gene.Key, own)
	}
	gene.Start = slices.Index(gene.Values, start)
	if start == "" {
		return point.Blame(gene.at("start"), "give the founders' value, such as %s", gene.Values[0])
	}
	if gene.Start < 0 {
		return point.Blame(gene.at("start"), "the founders' value, %s, must be one of the values, such as %s",
			start, gene.Values[0])
	}
	return nil
}

// defaultText returns the default of the key at a path, or "" if it has none.
func (s *Scenario) defaultText(path []string) (string, error) {
	defaults := Defaults()
	if path[0] == "learners" {
		defaults.Learners = map[string]Learner{path[1]: {Params: s.paramSchema(path[1]).defaults()}}
	}
	root, err := nodeOf(defaults)
	return root.at(path).normal(s.schema.at(path)).String(), err
}

func readCosts(point Point, gene *Gene) error {
	key := gene.at("costs")
	given := point.root.at(stepsOf(key))
	if given.empty() {
		return nil
	}
	number := schema{"type": "number"}
	read := readList
	if given.kind == yaml.MappingNode { // costs may repeat
		read = readRange
	}
	costs, err := read(stepsOf(key), given, number)
	if err != nil {
		return err
	}
	if len(costs) != len(gene.Values) {
		return point.Blame(key, "there are %d for %d values; give one for each", len(costs), len(gene.Values))
	}
	gene.Costs = numbersOf(costs, number)
	if gene.Costs == nil || slices.Min(gene.Costs) < 0 || slices.Max(gene.Costs) > 1 {
		return point.Blame(key, "each must be a number from 0 to 1")
	}
	return nil
}
