package export

import (
	"context"
	"math"
	"slices"

	"patois/agents/measure"
	"patois/agents/probe"
	"patois/core/results"
	"patois/learners/language"
)

// items has a row for each sentence of each probe, for each newborn that takes it.
type items struct {
	request
	// scores and attributes name those of all the probes, each once, in the order of their columns.
	scores, attributes []string
	// types has that of each attribute, by name.
	types map[string]results.Type
}

func newItems(r request) table {
	t := &items{request: r, types: map[string]results.Type{}}
	listed := map[string]bool{}
	for _, e := range r.experiments {
		for _, p := range r.ownProbes(e) {
			if !listed[p.ID] {
				listed[p.ID] = true
				t.addColumns(p)
			}
		}
	}
	if slices.ContainsFunc(r.experiments, r.takesHeldOut) {
		t.addAttribute(probe.WeightName, results.Real)
	}
	return t
}

func (t *items) addColumns(p probe.Probe) {
	for _, name := range p.ScoreNames() {
		if name != "accepted" && !slices.Contains(t.scores, name) { // every sentence has that column
			t.scores = append(t.scores, name)
		}
	}
	for _, attribute := range p.Attributes {
		cells := slices.DeleteFunc(slices.Clone(attribute.Values), func(cell string) bool { return cell == "" })
		t.addAttribute(attribute.Name, results.TypeOf(cells))
	}
}

func (t *items) addAttribute(name string, of results.Type) {
	if !slices.Contains(t.attributes, name) {
		t.attributes = append(t.attributes, name)
	}
	t.types[name] = max(t.types[name], of)
}

func (t *items) fields() []results.Field {
	fields := []results.Field{
		text("probe"), whole("item"), text("role"), text("meaning"), text("form"), text("answer"),
		whole("accepted"), number("log_prob"), whole("seen"), whole("known"),
	}
	for _, name := range t.scores {
		fields = append(fields, number(name))
	}
	for _, name := range t.attributes {
		fields = t.appendField(fields, results.Field{Name: name, Type: t.types[name]}, "file.")
	}
	return fields
}

func (t *items) due(s *series) func(int) bool { return t.probesDue(s.experiment) }

// A sheet is a probe, laid out for the table's columns.
type sheet struct {
	probe.Probe
	items [][]*language.Utterance
	// scoreIn has, for each column of scores, which of the probe's it is, or -1. cellsIn has the cells
	// of each column of attributes, or nil.
	scoreIn []int
	cellsIn [][]string
	// marks has those of each of the agents whose rows are being written.
	marks []probe.Marks
}

func (t *items) newSheet(p probe.Probe) *sheet {
	s := &sheet{Probe: p, items: p.Task.Items(), cellsIn: make([][]string, len(t.attributes))}
	for _, name := range t.scores {
		s.scoreIn = append(s.scoreIn, slices.Index(p.ScoreNames(), name))
	}
	for _, attribute := range p.Attributes {
		s.cellsIn[slices.Index(t.attributes, attribute.Name)] = attribute.Values
	}
	return s
}

func (t *items) write(ctx context.Context, g generation) error {
	var sheets []*sheet
	count := 0
	for _, p := range t.probesOf(g.experiment, g.Block) {
		s := t.newSheet(p)
		sheets = append(sheets, s)
		count += len(s.items)
	}
	for some := range g.experiment.Meter.Divide(g.Block, g.chosen(true), count) {
		for _, s := range sheets {
			var err error
			s.marks, err = s.Mark(ctx, some)
			if err != nil {
				return err
			}
		}
		for i, agent := range some.Newborn() {
			for _, s := range sheets {
				s.write(g, agent, s.marks[i])
			}
		}
	}
	return nil
}

// write adds an agent's rows. It has none if the agent could not take the probe.
func (s *sheet) write(g generation, agent measure.Agent, marks probe.Marks) {
	sentence := 0
	for item, scores := range marks.Scores {
		for n, u := range s.items[item] {
			row := g.row(agent.RunIndex, agent.Place)
			row.text(s.Name)
			row.number(float64(item + 1))
			row.text(s.Task.Role(item, n))
			row.text(string(u.Meaning))
			row.text(string(u.Form))
			row.text(string(textAt(marks.Answers, item)))
			row.number(numberAt(marks.Accepted, sentence))
			row.number(numberAt(marks.LogProbs, sentence))
			writeExposure(row, marks.Exposures, item)
			for _, score := range s.scoreIn {
				row.number(numberAt(scores, score))
			}
			for _, cells := range s.cellsIn {
				row.text(textAt(cells, item))
			}
			row.end()
			sentence++
		}
	}
}

func writeExposure(row *rows, exposures []probe.Exposure, item int) {
	if exposures == nil {
		row.number(math.NaN())
		row.number(math.NaN())
		return
	}
	row.flag(exposures[item].Seen)
	row.flag(exposures[item].Known)
}

// numberAt returns NaN where there is no number.
func numberAt[T uint8 | float64](numbers []T, i int) float64 {
	if i < 0 || i >= len(numbers) {
		return math.NaN()
	}
	return float64(numbers[i])
}

// textAt returns the empty text if there are none.
func textAt[T ~string](texts []T, i int) T {
	if texts == nil {
		return ""
	}
	return texts[i]
}
