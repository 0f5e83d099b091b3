package learners

import (
	"context"
	"errors"
	"fmt"

	"patois/learners/language"
)

func (p *localPool) Ask(_ context.Context, question Ability, speakers []Slot, items []*language.Utterance) ([]Answer, error) {
	ask, ok := questions[question]
	if !ok {
		return nil, fmt.Errorf("%q is not a question", question)
	}
	answers := make([]Answer, len(items))
	for start, end := 0, 0; start < len(items); start = end {
		for end < len(items) && speakers[end] == speakers[start] {
			end++
		}
		if err := ask(p.speakers[speakers[start]], items[start:end], answers[start:end]); err != nil {
			return nil, err
		}
	}
	return answers, nil
}

var questions = map[Ability]func(Speaker, []*language.Utterance, []Answer) error{
	Interpret: interpret, Produce: produce, Predict: predict,
}

func interpret(speaker Speaker, items []*language.Utterance, answers []Answer) error {
	interpreter, err := as[Interpreter](speaker, Interpret)
	for i := 0; i < len(items) && err == nil; i++ {
		answers[i].Phrases, err = interpreter.Interpret(items[i].Form)
	}
	return err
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
	for i := 0; i < len(items) && err == nil; i++ {
		var tokens []string
		tokens, answers[i].Probabilities, err = predictor.Predict(items[i])
		for _, token := range tokens {
			answers[i].Phrases = append(answers[i].Phrases, language.Phrase(token))
		}
	}
	return err
}

func (p *localPool) Inspect(_ context.Context, speakers []Slot, want Want) (Facts, error) {
	var facts Facts
	numbers := map[string]uint32{}
	number := func(namer Namer) uint32 {
		name := namer.Name()
		n, ok := numbers[name]
		if !ok {
			n, numbers[name] = uint32(len(facts.Names)), uint32(len(facts.Names))
			facts.Names = append(facts.Names, name)
		}
		return n
	}
	err := errors.Join(
		gather(p, speakers, want.Names, Name, &facts.NameOf, number),
		gather(p, speakers, want.Descriptions, Describe, &facts.Descriptions, Describer.Describe),
		gather(p, speakers, want.Entropies, Entropy, &facts.Entropies, EntropyKnower.Entropy),
		gather(p, speakers, want.Curves, Curve, &facts.Curves, CurveKeeper.Curve),
	)
	facts.Measures = make([][]float64, len(want.Measures))
	for m, name := range want.Measures {
		measure := func(measurer Measurer) float64 { return measurer.Measure(name) }
		err = errors.Join(err, gather(p, speakers, true, Ability("measure "+name), &facts.Measures[m], measure))
	}
	return facts, err
}

// gather collects one fact from each speaker, if it is wanted.
func gather[Able, Fact any](p *localPool, speakers []Slot, wanted bool, ability Ability, into *[]Fact, get func(Able) Fact) error {
	if !wanted {
		return nil
	}
	*into = make([]Fact, len(speakers))
	for i, slot := range speakers {
		able, err := as[Able](p.speakers[slot], ability)
		if err != nil {
			return err
		}
		(*into)[i] = get(able)
	}
	return nil
}
