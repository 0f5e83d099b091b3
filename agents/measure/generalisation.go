package measure

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"patois/agents"
	"patois/core/record"
	"patois/learners/language"
)

var (
	forUnheard      = agents.NewPurpose("unheard")
	forUnheardFoils = agents.NewPurpose("unheard foils")
)

// generalisation is the share that a newborn accepts of sentences that it never heard, less the share
// that it accepts of their foils. Without a language to start from, a learner that ignores its input
// can score by agreeing with itself, so a control takes the same test.
func generalisation(m *Meter) Measure {
	main := record.Column{
		Name: "generalisation", Measure: "generalisation", Unit: record.Difference, Better: record.Higher,
	}
	columns := record.Columns{main}
	if !m.rules.Founders.HearLanguage() {
		control := record.Column{
			Name: "generalisation_control", Measure: main.Measure, Variant: record.Control, Unit: main.Unit,
		}
		columns = append(columns, control)
	}
	return Measure{Name: main.Name, Columns: columns, Shown: Always, NeedsInput: true, Take: takeGeneralisation}
}

// A discrimination has, for each newborn, sentences to accept and foils to reject.
type discrimination struct {
	sentences, foils []*language.Listing
	// tested takes the test, and authority says which foils are in the language after all.
	tested, authority role
	// counted selects the sentences that count.
	counted selection
}

func takeGeneralisation(ctx context.Context, s *Survey) (Values, error) {
	if s.Generation == 0 && s.Founders.Source == nil || !s.HasNewborn() {
		return nil, nil
	}
	prepare := s.discriminationOfChildren
	if s.Generation == 0 {
		prepare = s.discriminationOfFounders
	}
	d, err := prepare(ctx)
	if err != nil {
		return nil, err
	}
	if s.LearnsWhileTalking() {
		if err := s.dropHeard(ctx, d.foils); err != nil {
			return nil, err
		}
	}
	if s.Founders.HearLanguage() {
		return s.discriminate(ctx, d, d.tested)
	}
	if err := s.teachControls(ctx); err != nil {
		return nil, err
	}
	return s.discriminate(ctx, d, d.tested, s.control)
}

// dropHeard takes from each newborn's foils those that it heard. In talk it hears more than the authority's language.
func (s *Survey) dropHeard(ctx context.Context, foils []*language.Listing) error {
	inputs, err := s.Inputs(ctx)
	for i, input := range inputs {
		foils[i] = input.unheard(foils[i])
	}
	return err
}

// discriminate returns, for each role, each run's mean score for its hearers.
func (s *Survey) discriminate(ctx context.Context, d discrimination, hearers ...role) (Values, error) {
	scores, err := s.acceptedShares(ctx, s.Newborn(), d.sentences, d.counted, hearers...)
	if err != nil {
		return nil, err
	}
	foilsAccepted, err := s.acceptedShares(ctx, s.Newborn(), d.foils, rejectedBy(d.authority), hearers...)
	if err != nil {
		return nil, err
	}
	means := make(Values, len(hearers))
	for h := range hearers {
		floats.Sub(scores[h], foilsAccepted[h])
		means[h] = s.Means(s.Newborn(), scores[h])
	}
	return means, nil
}

// foilsPerSentence bounds a child's foils where few of its parent's sentences are new to it.
const foilsPerSentence = 4

// discriminationOfChildren tests each child on fresh speech of its parent. A slip, which the parent says
// and itself rejects, is no part of the language to be learned.
func (s *Survey) discriminationOfChildren(ctx context.Context) (discrimination, error) {
	d := discrimination{tested: Agent.Itself, authority: Agent.parent, counted: acceptedBy(Agent.parent)}
	inputs, err := s.Inputs(ctx)
	if err != nil {
		return d, err
	}
	said, err := s.Speak(ctx, s.passages(s.Newborn(), Agent.parent, s.Samples, forUnheard))
	if err != nil {
		return d, err
	}
	for i, agent := range s.Newborn() {
		speech := language.Count(said[i])
		unheard := inputs[i].unheard(speech)
		foils := unheard
		if unheard.Len() > 0 {
			count := min(s.Samples, foilsPerSentence*unheard.Len())
			foils = countFrequencies(speech).drawFoils(unheard, count, s.Seed(agent, forUnheardFoils))
		}
		d.sentences = append(d.sentences, unheard)
		d.foils = append(d.foils, foils)
	}
	return d, nil
}

// fewFoils is the most foils that a founder is given all of, in place of a sample.
const fewFoils = 10_000

// discriminationOfFounders tests each founder on the source. The test does not depend on the learner.
func (s *Survey) discriminationOfFounders(ctx context.Context) (discrimination, error) {
	tests, err := s.sourceTests(ctx)
	if err != nil {
		return discrimination{}, err
	}
	source, err := s.sourceRole(ctx)
	if err != nil {
		return discrimination{}, err
	}
	d := discrimination{tested: s.testedRole(tests), authority: source}
	for i, agent := range s.Newborn() {
		sentences, err := s.wholeOrSample(evenly(tests[i].sentences), agent, forUnheard)
		if err != nil {
			return d, err
		}
		counted, err := s.sourceFrequencies(agent)
		if err != nil {
			return d, err
		}
		unheard := sentences.Filter(tests[i].unheard)
		d.sentences = append(d.sentences, unheard)
		if unheard.Len() == 0 || s.measuringFounders() && counted.countFoils(unheard) <= fewFoils {
			d.foils = append(d.foils, counted.allFoils(unheard))
		} else {
			d.foils = append(d.foils, counted.drawFoils(unheard, s.samples(), s.Seed(agent, forUnheardFoils)))
		}
	}
	return d, nil
}

// evenly returns a source that can be listed with each of its sentences as likely, and any other as it is.
func evenly(source language.Source) language.Source {
	whole := source.List()
	if whole == nil {
		return source
	}
	return whole.Reweigh(slices.Repeat([]float64{1}, whole.Len()))
}

// sourceFrequencies counts the tokens and meanings in the distinct sentences of an agent's source or,
// if it cannot be listed, in a sample.
func (s *Survey) sourceFrequencies(agent Agent) (frequencies, error) {
	whole := agent.Source.List()
	if whole == nil {
		sample, err := s.wholeOrSample(agent.Source, agent, forRecall)
		if err != nil {
			return frequencies{}, err
		}
		return countFrequencies(sample), nil
	}
	_, counted := s.frequencies[whole]
	if !counted {
		s.frequencies[whole] = countFrequencies(evenly(whole).List())
	}
	return s.frequencies[whole], nil
}
