package agents

import (
	"context"
	"math"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/teaching"
)

// InterpretByJudging gives the ability Interpret to a pool that lacks it. A form's best meanings are
// those of the space with which its hearer accepts it and, if scored, finds it likeliest.
func InterpretByJudging(pool learners.Pool, space []language.Phrase, scored bool) learners.Pool {
	return judgingInterpreter{pool, space, scored}
}

type judgingInterpreter struct {
	learners.Pool
	space  []language.Phrase
	scored bool
}

func (j judgingInterpreter) Ask(
	ctx context.Context, question learners.Ability, speakers []learners.Slot, items []*language.Utterance,
) ([]learners.Answer, error) {
	if question != learners.Interpret {
		return j.Pool.Ask(ctx, question, speakers, items)
	}
	batcher := teaching.Batcher{Pool: j.Pool}
	answers := make([]learners.Answer, len(items))
	err := batcher.Split(ctx, len(items), len(j.space), func(ctx context.Context, from, to int) error {
		var tests []teaching.Test
		for i := from; i < to; i++ {
			hearer := teaching.Speaker{Slot: speakers[i]}
			tests = append(tests, teaching.Test{Hearer: hearer, Passage: j.withEveryMeaning(items[i].Form)})
		}
		verdicts, err := batcher.Judge(ctx, tests, j.scored)
		if err != nil {
			return err
		}
		for i, v := range verdicts {
			answers[from+i].Phrases = j.bestMeanings(v)
		}
		return nil
	})
	return answers, err
}

// Talk plays each exchange a step at a time, as the plugin cannot tell whether one succeeds.
func (j judgingInterpreter) Talk(ctx context.Context, exchanges learners.Exchanges) (learners.Outcomes, error) {
	talk := teaching.Talk{Exchanges: exchanges, Together: func(_, _ learners.Slot) bool { return false }}
	return teaching.Batcher{Pool: j}.Play(ctx, talk)
}

func (j judgingInterpreter) withEveryMeaning(form language.Phrase) teaching.Passage {
	readings := make([]*language.Utterance, len(j.space))
	for i, meaning := range j.space {
		readings[i] = &language.Utterance{Form: form, Meaning: meaning}
	}
	return teaching.Given(readings)
}

// bestMeanings picks from the space, given a verdict on each of its meanings.
func (j judgingInterpreter) bestMeanings(verdicts learners.Verdicts) []language.Phrase {
	var best []language.Phrase
	highest := math.Inf(-1)
	for i, meaning := range j.space {
		score := 0.0
		if j.scored {
			score = verdicts.LogProbs[i]
		}
		if verdicts.Accepted[i] == 0 || score < highest {
			continue
		}
		if score > highest {
			best = nil
			highest = score
		}
		best = append(best, meaning)
	}
	return best
}
