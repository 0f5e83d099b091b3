package measure

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"patois/agents"
	"patois/core/record"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

var (
	forChainPupils = agents.NewPurpose("standing in for people")
	forChainFoils  = agents.NewPurpose("foils of people's items")
)

// chainPupils is the most pupils that are taught at once, each one generation of a chain.
const chainPupils = 16

// AddChainScores has replicate r score chain r: for each generation, children hear what its people
// produced, and score what the next produced. Scores are means over that many children. One stands for
// them all if the learner is deterministic. The population has one kind.
func (m *Meter) AddChainScores(chains []language.Chain, children int) {
	var columns record.Columns
	for _, name := range []string{
		record.Children, record.MeanLogProb, record.ImpossibleItems, record.AcceptedItems, record.AcceptedFoils,
	} {
		columns = append(columns, record.Column{Name: name, Measure: name})
	}
	take := func(ctx context.Context, s *Survey) (Values, error) {
		values := make(Values, len(columns))
		for i, run := range s.Runs {
			test := s.newChainTest(run, chains[run.Replicate])
			if err := test.takeAll(ctx, children); err != nil {
				return nil, err
			}
			scores, row := test.results()
			if err := test.checkTotals(scores.LogProbs); err != nil {
				return nil, err
			}
			s.now.readings[i].Scores = scores
			for column, value := range row {
				values[column] = append(values[column], value)
			}
		}
		return values, nil
	}
	m.leastExtraPlaces = chainPupils
	m.Add(Measure{Name: "chain scores", Columns: columns, Sampling: NoSampling, Take: take})
}

// A chainTest is the scoring of one chain.
type chainTest struct {
	*Survey
	run *agents.Run
	// scored says that children give log probabilities. Otherwise they accept or reject, foils too.
	scored bool
	// heard has the items of each generation but the last, and tested those of each but the first.
	heard, tested, foils [][]*language.Utterance
	// answers has, for each child so far, its log probability or its 1 or 0 for each item and then each foil.
	answers [][]float64
}

func (s *Survey) newChainTest(run *agents.Run, chain language.Chain) *chainTest {
	t := &chainTest{Survey: s, run: run, scored: s.allCan(learners.Scores)}
	t.heard = chain.Generations[:len(chain.Generations)-1]
	t.tested = chain.Generations[1:]
	t.foils = make([][]*language.Utterance, len(t.tested))
	if t.scored {
		return t
	}
	for generation, items := range t.tested {
		listing := language.Count(items)
		produced := language.Count(slices.Concat(t.heard[generation], items))
		seed := run.Seeds(generation, forChainFoils).Of(0)
		counter := language.BorrowCounter(len(items))
		foils := countFrequencies(counter, listing).drawFoils(counter, listing, len(items), seed)
		counter.GiveBack()
		t.foils[generation] = slices.DeleteFunc(slices.Clone(foils.Utterances), produced.Holds)
	}
	return t
}

// takeAll has one child after another take the test.
func (t *chainTest) takeAll(ctx context.Context, children int) error {
	if t.allCan(learners.Deterministic) {
		children = 1
	}
	for child := range children {
		answers, err := t.take(ctx, child)
		if err != nil {
			return err
		}
		t.answers = append(t.answers, answers)
	}
	return nil
}

// take returns the answers of the child with some number, which is taught anew for each generation.
func (t *chainTest) take(ctx context.Context, child int) ([]float64, error) {
	var ofItems, ofFoils []float64
	for from := 0; from < len(t.heard); from += chainPupils {
		var lessons []teaching.Lesson
		var tests []teaching.Test
		for generation := from; generation < min(len(t.heard), from+chainPupils); generation++ {
			pupil := teaching.Speaker{Slot: t.ExtraSlot(t.run, generation-from, 0)}
			seed := random.Derive(t.run.Seeds(generation, forChainPupils).Of(0), uint64(child))
			heard := teaching.Given(t.heard[generation])
			lessons = append(lessons, teaching.Lesson{Pupil: pupil.Slot, Heard: heard, Seed: seed})
			tests = append(tests,
				teaching.Test{Hearer: pupil, Passage: teaching.Given(t.tested[generation])},
				teaching.Test{Hearer: pupil, Passage: teaching.Given(t.foils[generation])},
			)
		}
		if err := t.Teach(ctx, lessons, teaching.Noise{}); err != nil {
			return nil, err
		}
		verdicts, err := t.Judge(ctx, tests, t.scored)
		if err != nil {
			return nil, err
		}
		for pair := range slices.Chunk(verdicts, 2) {
			ofItems = t.appendAnswers(ofItems, pair[0])
			ofFoils = t.appendAnswers(ofFoils, pair[1])
		}
	}
	return append(ofItems, ofFoils...), nil
}

func (t *chainTest) appendAnswers(answers []float64, verdicts learners.Verdicts) []float64 {
	if t.scored {
		return append(answers, verdicts.LogProbs...)
	}
	for _, accepted := range verdicts.Accepted {
		answers = append(answers, float64(accepted))
	}
	return answers
}

// checkTotals refuses log probabilities of the tested items that no distribution could give, as they would
// win any fit. There are none if the children only accept.
func (t *chainTest) checkTotals(logProbs []float64) error {
	const most = 1.001
	if !t.scored {
		return nil
	}
	for _, items := range t.tested {
		counted := map[[2]language.Phrase]bool{}
		totals := map[language.Phrase]float64{}
		for i, u := range items {
			pair := [2]language.Phrase{u.Meaning, u.Form}
			if !counted[pair] {
				totals[u.Meaning] += math.Exp(logProbs[i])
			}
			counted[pair] = true
			if totals[u.Meaning] > most {
				return fmt.Errorf("its probabilities of different forms, such as %q, sum to %.3g or more; "+
					"a score must be the log of a probability", u.Form, totals[u.Meaning])
			}
		}
		logProbs = logProbs[len(items):]
	}
	return nil
}

// results returns the children's mean answers, and the values of the columns.
func (t *chainTest) results() (*record.Scores, []float64) {
	children := float64(len(t.answers))
	means := make([]float64, len(t.answers[0]))
	for i := range means {
		byChild := each(t.answers, func(answers []float64) float64 { return answers[i] })
		if t.scored {
			means[i] = floats.LogSumExp(byChild) - math.Log(children)
		} else {
			means[i] = stat.Mean(byChild, nil)
		}
	}
	none := math.NaN()
	if t.scored {
		isImpossible := func(logProb float64) bool { return math.IsInf(logProb, -1) }
		possible := slices.DeleteFunc(slices.Clone(means), isImpossible)
		impossible := 1 - float64(len(possible))/float64(len(means))
		return &record.Scores{LogProbs: means}, []float64{children, stat.Mean(possible, nil), impossible, none, none}
	}
	items := len(slices.Concat(t.tested...))
	row := []float64{children, none, none, stat.Mean(means[:items], nil), stat.Mean(means[items:], nil)}
	return &record.Scores{Accepted: means[:items]}, row
}
