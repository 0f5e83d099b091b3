package profile

import "testing"

func TestScoresOfRuns(t *testing.T) {
	prefers := func(questions, statements float64) generation {
		return generation{"questions.preferred": questions, "statements.preferred": statements}
	}
	for name, c := range map[string]struct {
		score func(run) float64
		last  generation
		want  float64
	}{
		"the structural rule":    {structure, prefers(1, 1), 1},
		"the linear rule":        {structure, prefers(0, 1), -1},
		"statements alone":       {structure, prefers(0.5, 1), 0},
		"neighbouring words":     {structure, prefers(0.9, 0.1), 0},
		"three pairs of four":    {recursion, generation{"longer.preferred": 0.75}, 0.5},
		"half accepted":          {retention, generation{"source_recall": 0.5, "source_precision": 1}, 2.0 / 3},
		"half of anything":       {retention, generation{"source_recall": 0.5, "overacceptance": 0.5}, 0},
		"a large, easy language": {adaptation, generation{"generalisation": 0.8, "diversity": 5}, 0.8},
		"a tiny, easy language":  {adaptation, generation{"generalisation": 1, "diversity": 1}, 0},
		"agreement":              {coherence, generation{"coherence": 0.9, "source_recall": 0.8}, 0.9},
		"agreement on a few":     {coherence, generation{"coherence": 1, "source_recall": 0.1}, 0},
		"shared forms":           {composition, generation{"topographic_similarity": 0.6, "coherence": 0.25}, 0.15},
	} {
		got := c.score(run{c.last})
		if !same(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
