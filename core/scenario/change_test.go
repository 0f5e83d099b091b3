package scenario

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const (
	withGene     = base + "evolve:\n  g: {key: transmission.sentences, values: [10, 100], start: 10, mutation: 0.1}\n"
	withGroups   = base + "population:\n  groups: {south: {size: 2}, north: {size: 3}}\n"
	withSchedule = base + "schedule:\n  5: {population.size: 4, population.mix: {a: 0.5, b: rest}}\n"
)

func TestAGeneGivesItsKeyTheFoundersValue(t *testing.T) {
	s := mustLoad(t, withGene, "evolve.r={key: learners.a.params.rate, values: {from: 0.1, to: 0.3, count: 3}, "+
		"start: .20, mutation: 0, costs: {from: 0, to: 1, step: 0.5}}")
	point := s.Points[0]
	rate := point.Genes[1]
	if point.Transmission.Sentences != 10 || point.Text("learners.a.params.rate") != "0.2" || rate.Start != 1 ||
		!slices.Equal(rate.Numbers, []float64{0.1, 0.2, 0.3}) || !slices.Equal(rate.Costs, []float64{0, 0.5, 1}) {
		t.Errorf("%+v with the genes %+v", point.Settings, point.Genes)
	}
	mutant, err := s.Inheriting(point, point.Genes, []int{1, 2})
	if err != nil || mutant.Transmission.Sentences != 100 || mutant.Text("learners.a.params.rate") != "0.3" {
		t.Errorf("%+v: %v", mutant.Settings, err)
	}
	start := mustLoad(t, withGene, "evolve.g.start=").Points[0].Genes[0].Start
	if start != 1 {
		t.Errorf("the default is in position %d", start)
	}
}

func TestEachChangeBuildsOnTheOneBefore(t *testing.T) {
	point := mustLoad(t, withGroups, "transmission.noise=0.1",
		"schedule={9: {transmission.noise: }, 2: {population: {groups.north.size: 7}}, 4: {}}").Points[0]
	if point.Population.Size != 5 || point.Groups[0].Name != "north" || len(point.Changes) != 2 {
		t.Fatalf("%+v", point)
	}
	for i, noise := range []float64{0.1, 0} {
		change := point.Changes[i]
		if change.Population.Size != 9 || change.Groups[0].Population.Size != 7 || change.Transmission.Noise != noise {
			t.Errorf("from generation %d: %+v", change.Generation, change.Settings)
		}
	}
}

func TestAScheduledValueCanBeSetSweptAndRemoved(t *testing.T) {
	s := mustLoad(t, withSchedule, "schedule.5.population.mix.a=0.25",
		"sweep.schedule.5.population.size={from: 2, to: 5, count: 3}")
	for i, size := range []int{2, 4, 5} {
		population := s.Points[i].Changes[0].Population
		if population.Size != size || population.Mix["a"].Value != 0.25 || !population.Mix["b"].Rest {
			t.Errorf("point %d has %+v", i, population)
		}
	}
	if !s.TakesWholeNumbers("schedule.5.population.size") {
		t.Error("a search would try parts of an agent")
	}
	keys := mustLoad(t, withSchedule, "schedule.5.population.size=").Points[0].Changes[0].Keys
	if !slices.Equal(keys, []string{"population.mix"}) {
		t.Errorf("it still sets %q", keys)
	}
}

func TestWhatCannotBeInheritedDividedOrScheduledIsRefusedAtItsLine(t *testing.T) {
	for want, text := range map[string][]string{
		"s.yaml:5: evolve.g.start: it is 10, but transmission.sentences is set to 100": {
			withGene, "transmission.sentences=100",
		},
		"must be one of the values":                {withGene, "evolve.g.start=11"},
		"10 is given twice":                        {withGene, "evolve.g.values=[10, 1e1]"},
		`transmission.sentences: "-1" must be`:     {withGene, "evolve.g.values=[10, -1]"},
		"there are 1 for 2 values":                 {withGene, "evolve.g.costs=[0]"},
		"each must be a number from 0 to 1":        {withGene, "evolve.g.costs=[0, 2]"},
		"past the limit of 1000 values":            {withGene, "evolve.g.values={from: 0, to: 1000, step: 1}"},
		`"population.size" cannot be inherited`:    {withGene, "evolve.g.key=population.size"},
		`there is no learner "b"`:                  {withGene, "evolve.g.key=learners.b.sentences"},
		"children inherit it":                      {withGene, "schedule.2.transmission.sentences=5"},
		"inherits it in every generation or in no": {withGene, "schedule.2.learners.a.sentences=5"},
		"the groups have 5 agents":                 {withGroups, "population.size=1"},
		"there is no such group; did you mean":     {withGroups, "schedule.2.population.groups.nort.size=1"},
		"it needs two population.groups":           {withSchedule, "schedule.5.population.contact=0.1"},
		"generation 5 sets population.size twice":  {withSchedule, "schedule.5.population={size: 3}"},
		"generation 5 is given twice":              {withSchedule, "schedule.05.population.size=3"},
		"must be a generation from 1 on":           {withSchedule, "schedule.0.population.size=3"},
		"seed cannot change":                       {withSchedule, "schedule.5.seed=3"},
		`s.yaml:6: population.size: "0" must be`:   {withSchedule + "  6: {population.size: 0}"},
	} {
		_, err := load(text[0], text[1:]...)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text[1:], err, want)
		}
	}
}

func TestAResolvedScenarioMeansTheSame(t *testing.T) {
	gene := "evolve.w={key: learners.a.params.word, values: [x, y], start: y, mutation: 0.5}"
	s := mustLoad(t, withGene, gene,
		"population.groups={north: {size: 3}}", "schedule.2.population.groups.north.size=4")
	resolved, err := s.Resolved()
	if err != nil {
		t.Fatal(err)
	}
	point := mustLoad(t, string(resolved)).Points[0]
	if point.Transmission.Sentences != 10 || point.Text("learners.a.params.word") != "y" ||
		point.Population.Size != 3 || point.Changes[0].Population.Size != 4 {
		t.Errorf("%+v from\n%s", point.Settings, resolved)
	}
}

func TestPickingLearnersDropsWhatConcernsOnlyTheOthers(t *testing.T) {
	const text = base + `  b: {plugin: p}
evolve: {g: {key: learners.b.params.word, values: [x, y], mutation: 0}}
schedule: {2: {learners: {a: {sentences: 1}, b: {sentences: 2}}}}
sweep: {evolve.g.mutation: [0, 1], schedule.2.learners.b.sentences: [2, 3]}
`
	file, err := Read(Folder{Shipped: fstest.MapFS{"s.yaml": {Data: []byte(text)}}}, "s.yaml")
	if err != nil {
		t.Fatal(err)
	}
	s, err := file.Pick([]string{"a"}).Check(func(string) (json.RawMessage, error) { return []byte(paramSchema), nil })
	if err != nil {
		t.Fatal(err)
	}
	point := s.Points[0]
	keys := point.Changes[0].Keys
	if len(s.Points) != 1 || point.Genes != nil || !slices.Equal(keys, []string{"learners.a.sentences"}) {
		t.Errorf("%d points, of which the first is %+v", len(s.Points), point)
	}
}
