package measure

import (
	"context"

	"patois/core/record"
	"patois/learners/language"
)

// silence is the share of an agent's utterances that are empty.
func silence(*Meter) Measure {
	take := func(ctx context.Context, s *Survey) (Values, error) {
		said, err := s.speech(ctx, s.samples())
		if err != nil {
			return nil, err
		}
		shares := each(said, silentShare)
		return Values{s.Means(s.Living(), shares)}, nil
	}
	return Measure{Name: "silence", Columns: record.Columns{share("silence", record.Lower)}, Shown: Always, Take: take}
}

func silentShare(said []*language.Utterance) float64 {
	count := 0.0
	for _, u := range said {
		if u.Silent() {
			count++
		}
	}
	return count / float64(len(said))
}
