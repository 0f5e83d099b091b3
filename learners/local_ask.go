package learners

import (
	"context"
	"fmt"

	"patois/learners/language"
)

func (p *localPool) Ask(
	_ context.Context, question Ability, speakers []Slot, items []*language.Utterance,
) ([]Answer, error) {
	ask, ok := questions[question]
	if !ok {
		return nil, fmt.Errorf("%q is not a question", question)
	}
	answers := make([]Answer, len(items))
	// Neighbouring items for one speaker go in one call.
	for start := 0; start < len(items); {
		end := start + 1
		for end < len(items) && speakers[end] == speakers[start] {
			end++
		}
		if err := ask(p.speakers[speakers[start]], items[start:end], answers[start:end]); err != nil {
			return nil, err
		}
		start = end
	}
	return answers, nil
}

// questions has, for each ability that is a question, the function that fills an answer for each item.
var questions = map[Ability]func(Speaker, []*language.Utterance, []Answer) error{
	Interpret: interpret, Produce: produce, Predict: predict, ScoreTokens: scoreTokens,
}

func interpret(speaker Speaker, items []*language.Utterance, answers []Answer) error {
	interpreter, err := as[Interpreter](speaker, Interpret)
	if err != nil {
		return err
	}
	for i, item := range items {
		answers[i].Phrases, err = interpreter.Interpret(item.Form)
		if err != nil {
			return err
		}
	}
	return nil
}

func produce(speaker Speaker, items []*language.Utterance, answers []Answer) error {
	producer, err := as[Producer](speaker, Produce)
	if err != nil {
		return err
	}
	meanings := make([]language.Phrase, len(items))
	for i, item := range items {
		meanings[i] = item.Meaning
	}
	forms, err := producer.Produce(meanings)
	if err != nil {
		return err
	}
	if len(forms) != len(meanings) {
		return fmt.Errorf("produced %d forms for %d meanings", len(forms), len(meanings))
	}
	for i := range forms {
		answers[i].Phrases = forms[i : i+1]
	}
	return nil
}

func predict(speaker Speaker, items []*language.Utterance, answers []Answer) error {
	predictor, err := as[Predictor](speaker, Predict)
	if err != nil {
		return err
	}
	for i, item := range items {
		tokens, probabilities, err := predictor.Predict(item)
		if err != nil {
			return err
		}
		answers[i].Probabilities = probabilities
		for _, token := range tokens {
			answers[i].Phrases = append(answers[i].Phrases, language.Phrase(token))
		}
	}
	return nil
}

func scoreTokens(speaker Speaker, items []*language.Utterance, answers []Answer) error {
	scorer, err := as[TokenScorer](speaker, ScoreTokens)
	if err != nil {
		return err
	}
	probabilities, err := scorer.ScoreTokens(items)
	if err != nil {
		return err
	}
	if len(probabilities) != len(items) {
		return fmt.Errorf("scored the tokens of %d utterances, and was given %d", len(probabilities), len(items))
	}
	for i := range probabilities {
		answers[i].Probabilities = probabilities[i]
	}
	return nil
}

func (p *localPool) Inspect(_ context.Context, slots []Slot, facts ...Fact) ([]Values, error) {
	// Neighbouring slots that hold one speaker, as most do where a population agrees, need only one answer.
	var speakers []Speaker
	numbers := make([]uint32, len(slots))
	for i, slot := range slots {
		if i == 0 || !identical(p.speakers[slot], speakers[len(speakers)-1]) {
			speakers = append(speakers, p.speakers[slot])
		}
		numbers[i] = uint32(len(speakers) - 1)
	}
	all := make([]Values, len(facts))
	for i, fact := range facts {
		factType, err := fact.Type()
		if err != nil {
			return nil, err
		}
		values, err := factType.read(speakers, fact)
		if err != nil {
			return nil, err
		}
		all[i] = values.pick(numbers)
	}
	return all, nil
}
