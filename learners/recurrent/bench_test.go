package recurrent

import (
	"fmt"
	"testing"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/recurrent/cell"
)

// BenchmarkTrain counts the products that each utterance would need alone, without padding. Its
// GFLOP/s over those of the kernel's BenchmarkPeak is the share of the peak that training reaches.
func BenchmarkTrain(b *testing.B) {
	for _, size := range []struct{ hidden, batch, words, pairs int }{
		{128, 32, 33, 6400}, {32, 1, 33, 6400}, {128, 5, 33, 6400},
		{256, 64, 33, 6400}, {100, 20, 33, 6400}, {128, 32, 5000, 1600},
	} {
		b.Run(fmt.Sprintf("hidden=%d/batch=%d/words=%d", size.hidden, size.batch, size.words), func(b *testing.B) {
			heard := babble(size.pairs, size.words, true, 1)
			var n *network
			for b.Loop() {
				// A given ratio leaves training alone to be timed.
				const params = `{"hidden":%d,"batch":%d,"epochs":1,"accept_ratio":0.05}`
				n = learn(b, fmt.Sprintf(params, size.hidden, size.batch), heard)
			}
			flops := 0
			for _, u := range heard {
				steps := u.Meaning.Len() + u.Form.Len()
				flops += 6 * size.hidden * (steps - 1) * (size.hidden + len(n.words))
			}
			passes := float64(b.N) / b.Elapsed().Seconds()
			b.ReportMetric(passes*float64(len(heard)), "pairs/s")
			b.ReportMetric(passes*float64(flops)/1e9, "GFLOP/s")
		})
	}
}

// BenchmarkSmallNetwork times the parts of one agent's life in a population.
func BenchmarkSmallNetwork(b *testing.B) {
	const params = `{"hidden":32,"batch":8,"rate":0.01}`
	heard := babble(100, 20, false, 1)
	n := learn(b, params, heard)
	rng := random.New(1)
	said := make([]*language.Utterance, len(heard))
	verdicts := make([]learners.Verdict, len(heard))
	for _, part := range []struct {
		name string
		run  func()
	}{
		{"initialise", func() { newWeights(cell.Elman, 21, 32).randomise(rng) }},
		{"learn=100", func() { learn(b, params, heard) }},
		{"speak=100", func() { _ = n.Speak(rng, nil, said) }},
		{"judge=100", func() { _ = n.Judge(heard, verdicts) }},
	} {
		b.Run(part.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				part.run()
			}
		})
	}
}
