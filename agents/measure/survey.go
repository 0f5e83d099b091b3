package measure

import (
	"bytes"
	"context"
	"math"

	"patois/agents"
	"patois/learners"
	"patois/learners/language"
)

var (
	sampling   = agents.NewPurpose("sampling")
	performing = agents.NewPurpose("performing")
)

// A survey is the measuring of one generation. It keeps what several measures share.
type survey struct {
	*Meter
	*agents.Block

	living, born []Subject
	said         [][]*language.Utterance
	originals    bool
	census       []map[string]int
	ownMeans     map[string][]float64
}

// A Subject is an agent chosen for measuring.
type Subject struct {
	*agents.Run
	// Row is the number of its run in the block, and Nth its own among the run's subjects.
	Row, Nth int
	Place    int
	Slot     learners.Slot
	// Birth is its number among the newborn, if it was chosen from them.
	Birth int
}

func (s Subject) parent() learners.Slot { return s.Elders[s.Parents[s.Birth]] }

// Living draws at most limit agents from each run.
func Living(block *agents.Block, limit int) []Subject {
	return choose(block, limit, block.Size, func(_ *agents.Run, i uint32) uint32 { return i })
}

// Newborn draws at most limit agents from those born to each run in this generation.
func Newborn(block *agents.Block, limit int) []Subject {
	return choose(block, limit, len(block.Runs[0].Newborn), func(run *agents.Run, i uint32) uint32 { return run.Newborn[i] })
}

func choose(block *agents.Block, limit, among int, place func(*agents.Run, uint32) uint32) []Subject {
	subjects := make([]Subject, 0, len(block.Runs)*min(limit, among))
	for row, run := range block.Runs {
		for nth, i := range agents.Choose(limit, among, run.Seeds(block.Generation, sampling).Of(0)) {
			at := place(run, i)
			subjects = append(subjects, Subject{run, row, nth, int(at), run.Agents[at], int(i)})
		}
	}
	return subjects
}

func (s *survey) sample() []Subject {
	if s.living == nil {
		s.living = Living(s.Block, s.Agents)
	}
	return s.living
}

func (s *survey) children() []Subject {
	if s.born == nil {
		s.born = Newborn(s.Block, s.Agents)
	}
	return s.born
}

func (s *survey) seed(subject Subject, purpose agents.Purpose) uint64 {
	return subject.Seeds(s.Generation, purpose).Of(subject.Place)
}

// A role picks the speaker that plays some part for a subject.
type role func(Subject) learners.Slot

func itself(subject Subject) learners.Slot { return subject.Slot }

func cast(subjects []Subject, part role) []learners.Slot {
	slots := make([]learners.Slot, len(subjects))
	for i, subject := range subjects {
		slots[i] = part(subject)
	}
	return slots
}

// A voice gives one passage for each of some subjects.
type voice func(subjects []Subject) (learners.Speech, error)

// spoken is the voice of fresh utterances by the speaker in a role.
func (s *survey) spoken(speaker role, count int, purpose agents.Purpose) voice {
	return func(subjects []Subject) (learners.Speech, error) {
		speech := agents.NewSpeech(len(subjects))
		for _, subject := range subjects {
			if err := s.Say(&speech, subject.Run, speaker(subject), count, s.seed(subject, purpose)); err != nil {
				return speech, err
			}
		}
		return speech, nil
	}
}

// written is the voice of utterances that the host makes.
func written(passage func(Subject) ([]*language.Utterance, error)) voice {
	return func(subjects []Subject) (speech learners.Speech, err error) {
		passages := make([][]*language.Utterance, len(subjects))
		for i := 0; i < len(subjects) && err == nil; i++ {
			passages[i], err = passage(subjects[i])
		}
		return learners.Given(passages...), err
	}
}

// verdicts returns, for each subject, 1 or 0 for each utterance of a voice, from the hearer in a role.
func (s *survey) verdicts(ctx context.Context, subjects []Subject, from voice, hearer role) ([][]uint8, error) {
	all := make([][]uint8, len(subjects))
	return all, s.Split(ctx, len(subjects), s.Samples, func(ctx context.Context, start, end int) error {
		speech, err := from(subjects[start:end])
		if err != nil {
			return err
		}
		verdicts, err := s.Pool.Judge(ctx, learners.Hearing{Speech: speech, Hearers: cast(subjects[start:end], hearer)})
		if err == nil {
			copy(all[start:], agents.Cut(verdicts.Accepted, speech.Counts))
		}
		return err
	})
}

// acceptance returns, for each subject, the share of a voice that the hearer in a role accepts.
func (s *survey) acceptance(ctx context.Context, subjects []Subject, from voice, hearer role) ([]float64, error) {
	verdicts, err := s.verdicts(ctx, subjects, from, hearer)
	shares := make([]float64, len(subjects))
	for i, passage := range verdicts {
		shares[i] = Share(passage)
	}
	return shares, err
}

// Share returns the share of verdicts that accept, or NaN if there are none.
func Share(verdicts []uint8) float64 {
	return float64(bytes.Count(verdicts, []byte{1})) / float64(len(verdicts))
}

// meanAcceptance is the one column of each run's mean acceptance.
func (s *survey) meanAcceptance(ctx context.Context, subjects []Subject, from voice, hearer role) ([][]float64, error) {
	shares, err := s.acceptance(ctx, subjects, from, hearer)
	return [][]float64{Means(subjects, shares)}, err
}

// utterances returns the passage of a voice for each subject.
func (s *survey) utterances(ctx context.Context, subjects []Subject, weight int, from voice) ([][]*language.Utterance, error) {
	all := make([][]*language.Utterance, len(subjects))
	return all, s.Split(ctx, len(subjects), weight, func(ctx context.Context, start, end int) error {
		speech, err := from(subjects[start:end])
		if err != nil {
			return err
		}
		passages, err := s.Passages(ctx, speech)
		copy(all[start:], passages)
		return err
	})
}

// performances returns what each agent of the sample says.
func (s *survey) performances(ctx context.Context) (_ [][]*language.Utterance, err error) {
	if s.said == nil {
		s.said, err = s.utterances(ctx, s.sample(), s.Samples, s.spoken(itself, s.Samples, performing))
	}
	return s.said, err
}

// Means returns each run's mean of its subjects' values, leaving out those that are NaN. Subjects
// come in the order of their runs.
func Means(subjects []Subject, values []float64) []float64 {
	runs := subjects[len(subjects)-1].Row + 1
	sums, counts := make([]float64, runs), make([]float64, runs)
	for i, subject := range subjects {
		if !math.IsNaN(values[i]) {
			sums[subject.Row] += values[i]
			counts[subject.Row]++
		}
	}
	for row := range sums {
		sums[row] /= counts[row]
	}
	return sums
}
