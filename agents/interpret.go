package agents

import (
	"context"
	"math"

	"patois/learners"
	"patois/learners/language"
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

func (j judgingInterpreter) Ask(ctx context.Context, question learners.Ability, speakers []learners.Slot, items []*language.Utterance) ([]learners.Answer, error) {
	if question != learners.Interpret {
		return j.Pool.Ask(ctx, question, speakers, items)
	}
	answers := make([]learners.Answer, 0, len(items))
	for from, step := 0, max(1, callSize/len(j.space)); from < len(items); from += step {
		to := min(len(items), from+step)
		readings := make([][]*language.Utterance, to-from)
		for i, item := range items[from:to] {
			for _, meaning := range j.space {
				readings[i] = append(readings[i], &language.Utterance{Form: item.Form, Meaning: meaning})
			}
		}
		verdicts, err := j.Judge(ctx, learners.Hearing{Speech: learners.Given(readings...), Hearers: speakers[from:to], Scored: j.scored})
		if err != nil {
			return nil, err
		}
		for i := range readings {
			answers = append(answers, learners.Answer{Phrases: j.best(verdicts, i*len(j.space))})
		}
	}
	return answers, nil
}

func (j judgingInterpreter) best(verdicts learners.Verdicts, start int) (best []language.Phrase) {
	highest := math.Inf(-1)
	for i, meaning := range j.space {
		score := 0.0
		if j.scored {
			score = verdicts.LogProbs[start+i]
		}
		if verdicts.Accepted[start+i] == 0 || score < highest {
			continue
		}
		if score > highest {
			best, highest = nil, score
		}
		best = append(best, meaning)
	}
	return best
}

// withoutMeanings returns what a hearer gets when it has to find the meaning itself.
func withoutMeanings(said []*language.Utterance) []*language.Utterance {
	forms := make([]*language.Utterance, len(said))
	for i, u := range said {
		forms[i] = &language.Utterance{Form: u.Form}
	}
	return forms
}
