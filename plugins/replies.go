package plugins

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"patois/learners"
	"patois/learners/language"
	wire "patois/proto/patois/learner/v1"
)

// Each function here decodes a plugin's reply, and refuses one that does not fit its request.

func readSaid(list *wire.Utterances, count int, meanings []language.Phrase) ([]*language.Utterance, error) {
	said, err := decodeUtterances(list, nil)
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		checkCount(len(said), count, "utterances"),
		checkPhrases(list.GetForms()),
		checkPhrases(list.GetMeanings()),
	)
	if err != nil {
		return nil, err
	}
	for i, wanted := range meanings {
		meant := said[i].Meaning
		if meant != wanted {
			return nil, fmt.Errorf("an utterance that means %.80q, when asked for one that means %.80q", meant, wanted)
		}
	}
	return said, nil
}

func readVerdicts(reply *wire.JudgeResponse, hearing learners.Hearing) (learners.Verdicts, error) {
	heard := hearing.Speech.Len()
	err := errors.Join(
		checkBits(reply.Accepted, "a verdict"),
		checkCount(len(reply.Accepted), heard, "verdicts"),
		checkCount(len(reply.LogProbs), countIf(hearing.Scored, heard), "log probabilities"),
		checkRange(reply.LogProbs, math.Inf(-1), rounding, "a log probability"),
	)
	if err != nil {
		return learners.Verdicts{}, err
	}
	return learners.Verdicts{Accepted: reply.Accepted, LogProbs: reply.LogProbs}, nil
}

func readOutcomes(reply *wire.TalkResponse, exchanges learners.Exchanges) (learners.Outcomes, error) {
	outcomes := learners.Outcomes{Successes: reply.Successes}
	err := errors.Join(
		checkBits(reply.Successes, "an outcome"),
		checkCount(len(reply.Successes), exchanges.Len(), "outcomes"),
	)
	if err != nil || !exchanges.Transcribed {
		return outcomes, err
	}
	outcomes.Said, err = readSaid(reply.Said, exchanges.Len(), exchanges.Meanings)
	return outcomes, err
}

func readAnswers(
	reply *wire.AskResponse, question learners.Ability, items []*language.Utterance,
) ([]learners.Answer, error) {
	phrases, err := decodeTexts[language.Phrase](reply.Phrases)
	if err != nil {
		return nil, err
	}
	total := learners.Speech{Counts: reply.Counts}.Len()
	err = errors.Join(
		checkCount(len(reply.Counts), len(items), "answers"),
		checkCount(len(phrases), countIf(question != learners.ScoreTokens, total), "phrases"),
		checkCount(len(reply.Probabilities), countIf(hasProbabilities(question), total), "probabilities"),
		checkRange(reply.Probabilities, 0, 1+rounding, "a probability"),
		checkPhrases(reply.Phrases.GetTexts()),
	)
	if err != nil {
		return nil, err
	}
	answers := make([]learners.Answer, len(items))
	start := 0
	for i, count := range reply.Counts {
		end := start + int(count)
		if len(phrases) > 0 {
			answers[i].Phrases = phrases[start:end:end]
		}
		if len(reply.Probabilities) > 0 {
			answers[i].Probabilities = reply.Probabilities[start:end:end]
		}
		if err := checkAnswer(answers[i], question, items[i]); err != nil {
			return nil, err
		}
		start = end
	}
	return answers, nil
}

func checkAnswer(answer learners.Answer, question learners.Ability, item *language.Utterance) error {
	switch {
	case question == learners.Predict:
		return checkPrediction(answer)
	case question == learners.Produce:
		return checkCount(len(answer.Phrases), 1, "forms for a meaning")
	case question == learners.ScoreTokens && len(answer.Probabilities) > item.Form.Len()+1:
		return fmt.Errorf("%d probabilities for the tokens of %.80q and its end", len(answer.Probabilities), item.Form)
	}
	return nil
}

func checkPrediction(answer learners.Answer) error {
	sum := 0.0
	for i, token := range answer.Phrases {
		if token.Len() > 1 {
			return fmt.Errorf("%.80q as the next token, which is more than one", token)
		}
		sum += answer.Probabilities[i]
	}
	if len(answer.Phrases) > 0 && math.Abs(sum-1) > rounding {
		return fmt.Errorf("probabilities of the next token that sum to %.4g", sum)
	}
	return nil
}

func readValues(reply *wire.InspectResponse, facts []learners.Fact, speakers int) ([]learners.Values, error) {
	err := checkCount(len(reply.Measures), len(encodeFacts(facts).Measures), "measures")
	if err != nil {
		return nil, err
	}
	all := decodeValues(facts, reply)
	for i, fact := range facts {
		if err := checkValues(all[i], fact, speakers); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func checkValues(values learners.Values, fact learners.Fact, speakers int) error {
	factType, err := fact.Type()
	if err != nil {
		return err
	}
	what := fmt.Sprint("the ", fact)
	due := func(shape learners.Shape) int { return countIf(factType.Shape == shape, speakers) }
	least := max(factType.Least-rounding, -math.MaxFloat64)
	for _, list := range values.NumbersOf {
		if err := checkRange(list, least, math.MaxFloat64, what); err != nil {
			return err
		}
	}
	numbers := values.NumberOf
	if fact.Measure != "" {
		numbers = slices.DeleteFunc(slices.Clone(numbers), math.IsNaN)
	}
	distinct, _ := learners.Distinct(values.Texts)
	return errors.Join(
		checkCount(len(values.TextOf), due(learners.Text), "texts for "+what),
		checkCount(len(values.NumberOf), due(learners.Number), "values of "+what),
		checkCount(len(values.NumbersOf), due(learners.Numbers), "lists for "+what),
		checkBelow(values.TextOf, len(values.Texts), "text"),
		checkCount(len(distinct), len(values.Texts), "different texts for "+what),
		checkRange(numbers, least, math.MaxFloat64, what),
	)
}
