package inducer

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

var letters = []string{"a", "b", "c", "d"}

func utterances(forms ...string) (heard []*language.Utterance) {
	for _, form := range forms {
		heard = append(heard, &language.Utterance{Form: language.Phrase(form)})
	}
	return heard
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func teach(t testing.TB, params Params, tokens []string, seed uint64, forms ...string) *speaker {
	l := must(open(params, learners.Setup{Tokens: tokens}))
	return must(l.Learn(t.Context(), utterances(forms...), random.New(seed))).(*speaker)
}

func restore(t testing.TB, params Params, text string) *speaker {
	t.Helper()
	s, err := must(open(params, learners.Setup{Tokens: letters})).(*learner).Restore(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s.(*speaker)
}

func speak(t testing.TB, s learners.Speaker, seed uint64, n int) []*language.Utterance {
	t.Helper()
	said := make([]*language.Utterance, n)
	if err := s.Speak(random.New(seed), nil, said); err != nil {
		t.Fatal(err)
	}
	return said
}

func accepts(s *speaker, form string) bool {
	verdicts := make([]learners.Verdict, 1)
	return s.Judge(utterances(form), verdicts) == nil && verdicts[0].Accept
}

// prose makes sentences with the habits of English: a few very common words and many rare ones,
// punctuation, and stock openings that are also sentences by themselves.
func prose(seed uint64, n int) []string {
	rng := random.New(seed)
	stock := []string{"I don't know", `"so," she said`, "do you think", "it's a", `'"no"'`, "well , well ,", "look at the"}
	sentences := make([]string, n)
	for i := range sentences {
		var parts []string
		for range rng.IntN(3) {
			parts = append(parts, stock[rng.IntN(1+rng.IntN(len(stock)))])
		}
		for range rng.IntN(1 + rng.IntN(40)) {
			parts = append(parts, fmt.Sprint("w", int(math.Pow(20_000, rng.Float64()))))
		}
		if sentences[i] = strings.Join(parts, " "); sentences[i] == "" {
			sentences[i] = "yes"
		}
	}
	return sentences
}

// A world drives a pool as the simulator does, with one row of slots for parents and one for children.
type world struct {
	t         testing.TB
	pool      learners.Pool
	rng       *random.Stream
	agents    []learners.Slot
	sentences uint32
	// wire makes every lesson lose its memos, as it does between processes.
	wire bool

	learnability, coherence float64
}

func newWorld(t testing.TB, params string, size int, sentences uint32, seed uint64) *world {
	pool := must(learners.NewPool(Plugin, learners.Setup{Params: json.RawMessage(params), Tokens: letters}, 2*size))
	w := &world{t: t, pool: pool, rng: random.New(seed), sentences: sentences}
	for i := range size {
		w.agents = append(w.agents, learners.Slot(i))
	}
	w.learn(learners.Speech{Counts: make([]uint32, size)})
	return w
}

func (w *world) seeds() []uint64 {
	seeds := make([]uint64, len(w.agents))
	for i := range seeds {
		seeds[i] = w.rng.Uint64()
	}
	return seeds
}

func (w *world) speech(speakers []learners.Slot, n uint32) learners.Speech {
	counts := make([]uint32, len(speakers))
	for i := range counts {
		counts[i] = n
	}
	return learners.Speech{Counts: counts, Speakers: speakers, Seeds: w.seeds()}
}

func (w *world) learn(heard learners.Speech) {
	if w.wire {
		said := must(w.pool.Speak(w.t.Context(), heard))
		for i, u := range said {
			said[i] = &language.Utterance{Form: u.Form}
		}
		heard = learners.Speech{Counts: heard.Counts, Given: said}
	}
	if err := w.pool.Learn(w.t.Context(), learners.Lessons{Into: w.agents, Seeds: w.seeds(), Heard: heard}); err != nil {
		w.t.Fatal(err)
	}
}

// step runs a generation, with selection if there is anyone to talk to.
func (w *world) step(fitness []int) []int {
	size := len(w.agents)
	parents := make([]learners.Slot, size)
	for i := range parents {
		parents[i] = w.agents[0]
		if len(fitness) > 0 {
			parents[i] = w.agents[fitness[w.rng.IntN(len(fitness))]]
		}
	}
	for i := range w.agents {
		w.agents[i] = (w.agents[i] + uint32(size)) % uint32(2*size)
	}
	w.learn(w.speech(parents, w.sentences))
	understood := 0
	for _, accepted := range must(w.pool.Judge(w.t.Context(), learners.Hearing{Speech: w.speech(parents, 100), Hearers: w.agents})).Accepted {
		understood += int(accepted)
	}
	if w.learnability = float64(understood) / float64(100*size); size == 1 {
		return nil
	}

	// Each success enters its speaker once in the draw for parents.
	hearers, fitness := make([]learners.Slot, 100*size), fitness[:0]
	for i := range hearers {
		hearers[i] = w.agents[(i/100+1+w.rng.IntN(size-1))%size]
	}
	for i, accepted := range must(w.pool.Judge(w.t.Context(), learners.Hearing{Speech: w.speech(w.agents, 100), Hearers: hearers, Scattered: true})).Accepted {
		if accepted == 1 {
			fitness = append(fitness, i/100)
		}
	}
	w.coherence = float64(len(fitness)) / float64(len(hearers))
	return fitness
}

func (w *world) run(generations int) *world {
	var fitness []int
	for i := range w.agents {
		fitness = append(fitness, i)
	}
	for range generations {
		fitness = w.step(fitness)
	}
	return w
}

const (
	figure1      = `{"min_language": 20, "invent_length": [3, 6], "max_length": 6, "max_steps": 6}`
	figure2      = `{"min_language": 100, "invent_length": [6, 12], "max_length": 12, "max_steps": 6}`
	figure2Short = `{"min_language": 100, "invent_length": [1, 12], "max_length": 12, "max_steps": 6}`
)
