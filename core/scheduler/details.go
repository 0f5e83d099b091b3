package scheduler

import (
	"cmp"
	"context"

	"patois/agents/measure"
	"patois/core/record"
	"patois/learners/language"
)

// sampleSize is the number of utterances in a detail's sample, and languageSize the most in its language.
const (
	sampleSize   = 12
	languageSize = 40
)

// recordDetails adds this generation's detail to each run's part, unless it is empty.
func (a *attempt) recordDetails(ctx context.Context, readings []measure.Reading) error {
	details, err := a.details(ctx)
	if err != nil {
		return err
	}
	keys := a.ProbeKeys(a.generation)
	for i, detail := range details {
		if a.runs[i].replicate == 0 {
			detail.Mistakes = byProbeKey(keys, detail.Mistakes, readings[i].Mistakes)
		}
		detail.Breakdowns = byProbeKey(keys, detail.Breakdowns, readings[i].Breakdowns)
		detail.Scores = cmp.Or(detail.Scores, readings[i].Scores)
		if !detail.Empty() {
			a.parts[i].Details = append(a.parts[i].Details, detail)
		}
	}
	return nil
}

// details returns each run's stored detail, or else a new one without the probes' parts.
func (a *attempt) details(ctx context.Context) ([]record.Detail, error) {
	details := make([]record.Detail, len(a.runs))
	var curves [][]float64
	for i, r := range a.runs {
		stored, found := r.earlier.Details[a.generation]
		if found {
			details[i] = stored
			continue
		}
		var err error
		if curves == nil {
			curves, err = a.Meter.Curves(ctx, a.session.Block)
			if err != nil {
				return nil, err
			}
		}
		details[i] = record.Detail{Generation: a.generation, Curve: curves[i]}
		if r.replicate != 0 {
			continue
		}
		if err := a.addSpeech(ctx, &details[i], i); err != nil {
			return nil, err
		}
	}
	return details, nil
}

// addSpeech gives a detail the sample and the language of the first agent of the ith run.
func (a *attempt) addSpeech(ctx context.Context, detail *record.Detail, i int) error {
	run := a.session.Runs[i]
	said, err := measure.Sample(ctx, a.session.Block, run, 0, sampleSize)
	detail.Sample = asText(said)
	if err != nil || !a.HasSpace {
		return err
	}
	said, err = measure.FirstMeanings(ctx, a.session.Block, run, 0, languageSize)
	detail.Language = asText(said)
	return err
}

func asText(utterances []*language.Utterance) []record.Utterance {
	texts := make([]record.Utterance, len(utterances))
	for i, u := range utterances {
		texts[i] = record.Utterance{Meaning: string(u.Meaning), Form: string(u.Form)}
	}
	return texts
}

// byProbeKey lists something of each probe by the key that it has under its name: what is stored, or
// else what was just measured, which comes by name.
func byProbeKey[V any](keys map[string]string, stored, measured map[string]V) map[string]V {
	all := map[string]V{}
	for name, key := range keys {
		value, found := stored[key]
		if !found {
			value, found = measured[name]
		}
		if found {
			all[key] = value
		}
	}
	return all
}
