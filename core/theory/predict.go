package theory

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"patois/agents"
	"patois/core/plan"
	"patois/core/processes"
	"patois/core/record"
	"patois/core/statistics"
)

// maxCurveLength bounds the generations in a curve.
const maxCurveLength = 1000

// A Prediction is the measurement of one condition, and where its population ends.
type Prediction struct {
	Identity
	Method Method `json:"method"`
	*Measurement
	// Generation is the scenario's last. Shares has an entry for each row of Q.
	Generation int       `json:"generation"`
	Shares     []float64 `json:"shares"`
	// Coherence is nil in a meaning space, where to be accepted is not yet to be understood.
	Coherence *float64 `json:"coherence"`
	// Equilibria are there if the options ask for them.
	Equilibria []Equilibrium `json:"equilibria,omitempty"`

	curves []record.Curve
}

// Predict measures the learner of each condition, and follows its population from the founders.
// The plan and the options must pass [Check].
func Predict(ctx context.Context, p *plan.Plan, plugins *processes.Cache, options Options) ([]Prediction, error) {
	var predictions []Prediction
	measured := map[*plan.Experiment]*Measurement{}
	for _, c := range p.Conditions {
		if measured[c.Experiment] == nil {
			measurement, err := measure(ctx, plugins, c.Experiment, options)
			if err != nil {
				return nil, fmt.Errorf("theory for %s: %w", c.Title, err)
			}
			measured[c.Experiment] = measurement
		}
		prediction := Prediction{Identity: identify(p, c), Method: options.method()}
		prediction.Measurement = measured[c.Experiment]
		if err := prediction.complete(ctx, c.Experiment, options); err != nil {
			return nil, fmt.Errorf("theory for %s: %w", c.Title, err)
		}
		predictions = append(predictions, prediction)
	}
	return predictions, nil
}

// complete sets all that follows from the measurement.
func (p *Prediction) complete(ctx context.Context, e *plan.Experiment, options Options) error {
	model, err := p.model(e.Rules)
	if err != nil {
		return err
	}
	if err := p.follow(ctx, e, model); err != nil {
		return err
	}
	if options.Equilibria {
		p.Equilibria, err = model.Equilibria()
	}
	return err
}

// model returns the population that the measurement predicts under some rules. Those who acquired none
// of the candidates count as speakers of one more language, if there are any.
func (m *Measurement) model(rules *agents.Rules) (Model, error) {
	var a, q [][]float64
	for i := range m.Q {
		a = append(a, valuesOf(m.Similarity[i]))
		q = append(q, valuesOf(m.Q[i][:len(m.Q)]))
	}
	model, err := NewModel(a, q, rules.BackgroundFitness)
	if selects(rules) {
		model.Speaking = speakingShare(rules.Interactions)
	} else {
		model.Neutral = true
	}
	return model, err
}

// selects reports whether agents can differ in fitness.
func selects(rules *agents.Rules) bool { return rules.Selection && rules.Converses() }

// speakingShare returns the mean share of an agent's interactions in which it is the speaker. It speaks
// exactly so many times, and in a large population hears a Poisson number with that mean. The share is
// .63 for 1, and falls towards 1/2.
func speakingShare(spoken int) float64 {
	n := float64(spoken)
	heard := distuv.Poisson{Lambda: n}
	share := 0.0
	for h := 0.0; h <= 2*n+50; h++ { // more are too unlikely to count
		share += heard.Prob(h) * n / (n + h)
	}
	return share
}

// follow iterates the map from the founders, and sets the curves and the last generation. Where
// generations overlap, only the share that is replaced follows the map.
func (p *Prediction) follow(ctx context.Context, e *plan.Experiment, model Model) error {
	columns := p.predictedColumns(e, model)
	for _, column := range columns {
		curve := record.Curve{Label: "theory", Learner: p.Learner, Where: p.Values, Measure: column.name}
		p.curves = append(p.curves, curve)
	}
	stride := e.RecordEvery * (e.Generations/e.RecordEvery/maxCurveLength + 1)
	replaced := float64(e.Rules.Replace) / float64(e.Rules.Size)
	x := valuesOf(p.Founders[:model.Size()])
	for generation := range e.Generations + 1 {
		if err := ctx.Err(); err != nil {
			return err
		}
		if generation > 0 {
			born := model.Step(x)
			floats.Scale(1-replaced, x)
			floats.AddScaled(x, replaced, born)
		}
		if generation%stride != 0 && generation != e.Generations {
			continue
		}
		for i, column := range columns {
			p.curves[i].Generations = append(p.curves[i].Generations, generation)
			p.curves[i].Values = append(p.curves[i].Values, column.value(x))
		}
	}
	p.Generation = e.Generations
	p.Shares = x
	if len(e.Rules.Space) == 0 {
		p.Coherence = new(model.Coherence(x))
	}
	return nil
}

// A predictedColumn is a column of the results, as a function of the languages' shares.
type predictedColumn struct {
	name  string
	value func(shares []float64) float64
}

// predictedColumns returns those of the experiment's columns that the model predicts.
func (p *Prediction) predictedColumns(e *plan.Experiment, model Model) []predictedColumn {
	var columns []predictedColumn
	add := func(measure, subject string, value func([]float64) float64) {
		at := statistics.Find(e.Columns, record.Column{Measure: measure, Subject: subject})
		if at >= 0 {
			columns = append(columns, predictedColumn{e.Columns[at].Name, value})
		}
	}
	if e.Rules.Converses() && len(e.Rules.Space) == 0 {
		add("coherence", "", model.Coherence)
	}
	if !p.Own {
		return columns
	}
	names := p.Languages[:len(p.Languages)-1]
	if e.Rules.Size > 1 {
		add(statistics.DominantShare, "", func(x []float64) float64 { return floats.Max(x[:len(names)]) })
	}
	for i, name := range names {
		add("grammars", name, func(x []float64) float64 { return x[i] })
	}
	return columns
}
