package measure

import (
	"context"
	"slices"

	"patois/agents"
	"patois/core/record"
	"patois/learners/teaching"
)

var (
	forPupilInput = agents.NewPurpose("tutoring")
	forPupilSeed  = agents.NewPurpose("studying")
	forPupilTest  = agents.NewPurpose("quizzing")
)

// AddCrossLearnability has new pupils of one kind learn the language of one generation, and the
// founders' source.
func (m *Meter) AddCrossLearnability(kind, generation int) {
	pupil := m.Kinds[kind]
	var columns record.Columns
	for _, variant := range []record.Variant{record.Taught, record.Unevolved} {
		for _, column := range []record.Column{
			share("learnability", record.Higher), share("overacceptance", record.Lower),
		} {
			column.Name = string(variant) + "." + pupil.Label + "." + column.Measure
			column.Variant = variant
			column.Subject = pupil.Label
			column.Generations = []int{generation}
			columns = append(columns, column)
		}
	}
	take := func(ctx context.Context, s *Survey) (Values, error) {
		taught, err := s.teachAndTest(ctx, kind, Agent.Itself)
		if err != nil || s.Founders.Blank {
			return taught, err
		}
		source, err := s.sourceRole(ctx)
		if err != nil {
			return nil, err
		}
		unevolved, err := s.teachAndTest(ctx, kind, source)
		return slices.Concat(taught, unevolved), err
	}
	var settings any = pupil.ID
	sentences := m.rules.PeriodOf(generation).KindSentences
	if sentences != nil {
		settings = []any{pupil.ID, sentences[kind]}
	}
	m.Add(Measure{Name: "cross_learnability", Columns: columns, Settings: settings, Take: take})
}

// teachAndTest has a pupil of some kind learn from the teacher of each living agent, as a child does.
// It returns the pupils' learnability and overacceptance.
func (s *Survey) teachAndTest(ctx context.Context, kind int, teacher role) (Values, error) {
	sample := s.Living()
	pupil := func(agent Agent) teaching.Speaker { return agent.Speaker(s.extraSlot(agent, pupilPlace, kind)) }
	lessons := each(sample, func(agent Agent) pupilLesson {
		return pupilLesson{
			pupil:     pupil(agent).Slot,
			teacher:   agents.Producer{Speaker: teacher(agent), Seed: s.Seed(agent, forPupilInput)},
			sentences: s.SentencesFor(kind),
			seed:      s.Seed(agent, forPupilSeed),
		}
	})
	if err := s.teachPupils(ctx, lessons, s.ProducesSets(), s.ChildNoise()); err != nil {
		return nil, err
	}
	fresh := s.passages(sample, teacher, s.Samples, forPupilTest)
	learned, err := s.meanAcceptance(ctx, sample, fresh, pupil)
	if err != nil {
		return nil, err
	}
	said, err := s.Speak(ctx, s.passages(sample, pupil, s.Samples, forSpeech))
	if err != nil {
		return nil, err
	}
	overaccepted, err := s.editsAccepted(ctx, said, pupil)
	return Values{learned, s.Means(sample, overaccepted)}, err
}
