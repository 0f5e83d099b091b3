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
	if err != nil {
		return err
	}
	for i, input := range inputs {
		foils[i] = input.unheard(foils[i])
	}
	return nil
}

// discriminate returns, for each role, each run's mean score for its hearers.
func (s *Survey) discriminate(ctx context.Context, d discrimination, hearers ...role) (Values, error) {
	scores, err := s.acceptedShares(ctx, s.Newborn(), d.sentences, hearers...)
	if err != nil {
		return nil, err
	}
	foilsAccepted, err := s.wronglyAcceptedShares(ctx, s.Newborn(), d.foils, d.authority, hearers...)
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

// discriminationOfChildren tests each child on fresh speech of its parent.
func (s *Survey) discriminationOfChildren(ctx context.Context) (discrimination, error) {
	d := discrimination{tested: Agent.Itself, authority: Agent.parent}
	said, err := s.Speak(ctx, s.passages(s.Newborn(), Agent.parent, s.Samples, forUnheard))
	if err != nil {
		return d, err
	}
	speech := each(said, language.Count)
	d.sentences, err = s.toBeLearned(ctx, speech)
	if err != nil {
		return d, err
	}
	counter := language.BorrowCounter(len(said) * s.Samples)
	defer counter.GiveBack()
	for i, agent := range s.Newborn() {
		foils := d.sentences[i]
		if foils.Len() > 0 {
			count := min(s.Samples, foilsPerSentence*d.sentences[i].Len())
			inSpeech := countFrequencies(counter, speech[i])
			foils = inSpeech.drawFoils(counter, d.sentences[i], count, s.Seed(agent, forUnheardFoils))
		}
		d.foils = append(d.foils, foils)
	}
	return d, nil
}

// toBeLearned returns the part of each parent's speech that its child never heard, without slips. A slip, which the
// parent says and itself rejects, is no part of the language.
func (s *Survey) toBeLearned(ctx context.Context, speech []*language.Listing) ([]*language.Listing, error) {
	inputs, err := s.Inputs(ctx)
	if err != nil {
		return nil, err
	}
	unheard := make([]*language.Listing, len(speech))
	for i, input := range inputs {
		unheard[i] = input.unheard(speech[i])
	}
	verdicts, err := s.judge(ctx, s.Newborn(), unheard, false, Agent.parent)
	if err != nil {
		return nil, err
	}
	sentences := make([]*language.Listing, len(unheard))
	for i, ofParent := range verdicts[0] {
		sentences[i] = unheard[i].Select(func(k int) bool { return ofParent.Accepted[k] == 1 })
	}
	return sentences, nil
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
	counter := language.BorrowCounter(len(tests) * s.samples())
	defer counter.GiveBack()
	for i, agent := range s.Newborn() {
		sentences, err := s.wholeOrSample(evenly(tests[i].sentences), agent, forUnheard)
		if err != nil {
			return d, err
		}
		inSource, err := s.sourceFrequencies(counter, agent)
		if err != nil {
			return d, err
		}
		unheard := sentences.Filter(tests[i].unheard)
		d.sentences = append(d.sentences, unheard)
		if unheard.Len() == 0 || s.measuringFounders() && inSource.countFoils(unheard) <= fewFoils {
			d.foils = append(d.foils, inSource.allFoils(counter, unheard))
		} else {
			seed := s.Seed(agent, forUnheardFoils)
			d.foils = append(d.foils, inSource.drawFoils(counter, unheard, s.samples(), seed))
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
func (s *Survey) sourceFrequencies(counter *language.Counter, agent Agent) (frequencies, error) {
	whole := agent.Source.List()
	if whole == nil {
		sample, err := s.wholeOrSample(agent.Source, agent, forRecall)
		if err != nil {
			return frequencies{}, err
		}
		return countFrequencies(counter, sample), nil
	}
	_, known := s.frequencies[whole]
	if !known {
		s.frequencies[whole] = countFrequencies(counter, evenly(whole).List())
	}
	return s.frequencies[whole], nil
}
