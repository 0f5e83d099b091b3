package teaching

import (
	"bytes"
	"context"

	"patois/learners"
	"patois/learners/language"
)

// A Test puts one passage before one hearer.
type Test struct {
	Hearer  Speaker
	Passage Passage
}

// Judge returns the verdicts of each test. With scored, hearers in the pool also give log probabilities.
func (b Batcher) Judge(ctx context.Context, tests []Test, scored bool) ([]learners.Verdicts, error) {
	verdicts := make([]learners.Verdicts, len(tests))
	size := func(test Test) int { return test.Passage.Len() }
	err := splitBy(ctx, b, tests, size, func(ctx context.Context, from, to int) error {
		var bySpeakers, bySources []int
		for i := from; i < to; i++ {
			switch {
			case tests[i].Passage.Len() == 0:
			case tests[i].Hearer.Source == nil:
				bySpeakers = append(bySpeakers, i)
			default:
				bySources = append(bySources, i)
			}
		}
		if err := b.judgeInPool(ctx, tests, bySpeakers, scored, verdicts); err != nil {
			return err
		}
		return b.judgeBySources(ctx, tests, bySources, verdicts)
	})
	return verdicts, err
}

// judgeInPool sets the verdicts of the chosen tests, in one call.
func (b Batcher) judgeInPool(
	ctx context.Context, tests []Test, chosen []int, scored bool, verdicts []learners.Verdicts,
) error {
	if len(chosen) == 0 {
		return nil
	}
	speech, err := b.speech(ctx, passagesOf(tests, chosen))
	if err != nil {
		return err
	}
	hearing := learners.Hearing{Speech: speech, Scored: scored}
	for _, i := range chosen {
		hearing.Hearers = append(hearing.Hearers, tests[i].Hearer.Slot)
	}
	all, err := b.Pool.Judge(ctx, hearing)
	if err != nil {
		return err
	}
	for k, accepted := range Cut(all.Accepted, speech.Counts) {
		verdicts[chosen[k]].Accepted = accepted
	}
	if scored {
		for k, logProbs := range Cut(all.LogProbs, speech.Counts) {
			verdicts[chosen[k]].LogProbs = logProbs
		}
	}
	return nil
}

// judgeBySources sets the verdicts of the chosen tests, whose hearers are languages.
func (b Batcher) judgeBySources(ctx context.Context, tests []Test, chosen []int, verdicts []learners.Verdicts) error {
	if len(chosen) == 0 {
		return nil
	}
	said, err := b.utterances(ctx, passagesOf(tests, chosen))
	if err != nil {
		return err
	}
	// Parsing one long sentence can be slow, so the caller does not wait for it once ctx has ended.
	judged := make(chan []uint8, len(chosen))
	go func() {
		for k, i := range chosen {
			judged <- heldBy(ctx, tests[i].Hearer.Source, said[k])
		}
	}()
	for _, i := range chosen {
		select {
		case verdicts[i].Accepted = <-judged:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// heldBy returns 1 for each utterance that a source holds. It stops early if ctx ends.
func heldBy(ctx context.Context, source language.Source, said []*language.Utterance) []uint8 {
	held := make([]uint8, len(said))
	for n, u := range said {
		if ctx.Err() == nil && source.Holds(u) {
			held[n] = 1
		}
	}
	return held
}

func passagesOf(tests []Test, chosen []int) []Passage {
	passages := make([]Passage, 0, len(chosen))
	for _, i := range chosen {
		passages = append(passages, tests[i].Passage)
	}
	return passages
}

// Acceptance returns the share of each test's passage that its hearer accepts, or NaN if it is empty.
func (b Batcher) Acceptance(ctx context.Context, tests []Test) ([]float64, error) {
	verdicts, err := b.Judge(ctx, tests, false)
	if err != nil {
		return nil, err
	}
	shares := make([]float64, len(tests))
	for i, v := range verdicts {
		shares[i] = ShareOfOnes(v.Accepted)
	}
	return shares, nil
}

// ShareOfOnes returns the share of some verdicts or successes that are 1, or NaN if there are none.
func ShareOfOnes(outcomes []uint8) float64 {
	return float64(bytes.Count(outcomes, []byte{1})) / float64(len(outcomes))
}
