package inducer

import (
	"encoding/json"
	"slices"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// The parameters of Zuidema's figures.
const (
	figure1      = `{"min_language": 20, "invent_length": [3, 6], "max_length": 6, "max_steps": 6}`
	figure2      = `{"min_language": 100, "invent_length": [6, 12], "max_length": 12, "max_steps": 6}`
	figure2Short = `{"min_language": 100, "invent_length": [1, 12], "max_length": 12, "max_steps": 6}`
)

// judged is how many sentences each agent says for a measure.
const judged = 100

// A population drives a pool as the simulator does. Parents and children take the two halves of its slots in turn.
type population struct {
	t         testing.TB
	pool      learners.Pool
	rng       *random.Stream
	agents    []learners.Slot
	sentences uint32
	// loseMemos strips the memos from all that children hear, as happens between processes.
	loseMemos bool

	learnability, coherence float64
}

// newPopulation returns founders that heard nothing. Each later child hears that many sentences.
func newPopulation(t testing.TB, params string, size int, sentences uint32, seed uint64) *population {
	setup := learners.Setup{Params: json.RawMessage(params), Tokens: letters}
	pool := testkit.Must(learners.NewPool(Plugin, setup, 2*size))
	p := &population{t: t, pool: pool, rng: random.New(seed), sentences: sentences}
	for i := range size {
		p.agents = append(p.agents, learners.Slot(i))
	}
	p.learn(learners.Speech{Counts: make([]uint32, size)})
	return p
}

func (p *population) seeds() []uint64 {
	seeds := make([]uint64, len(p.agents))
	for i := range seeds {
		seeds[i] = p.rng.Uint64()
	}
	return seeds
}

func (p *population) speech(speakers []learners.Slot, n uint32) learners.Speech {
	return learners.Speech{Counts: slices.Repeat([]uint32{n}, len(speakers)), Speakers: speakers, Seeds: p.seeds()}
}

func (p *population) learn(heard learners.Speech) {
	if p.loseMemos {
		said := testkit.Must(p.pool.Speak(p.t.Context(), heard))
		for i, u := range said {
			said[i] = &language.Utterance{Form: u.Form}
		}
		heard = learners.Speech{Counts: heard.Counts, Given: said}
	}
	lessons := learners.Lessons{Into: p.agents, Seeds: p.seeds(), Heard: heard}
	if err := p.pool.Learn(p.t.Context(), lessons); err != nil {
		p.t.Fatal(err)
	}
}

// reproduce replaces the agents by children, whose parents are drawn from a list of agents' indices.
func (p *population) reproduce(candidates []int) {
	size := len(p.agents)
	parents := make([]learners.Slot, size)
	for i := range parents {
		parents[i] = p.agents[0]
		if len(candidates) > 0 {
			parents[i] = p.agents[candidates[p.rng.IntN(len(candidates))]]
		}
	}
	for i := range p.agents {
		p.agents[i] = (p.agents[i] + uint32(size)) % uint32(2*size)
	}
	p.learn(p.speech(parents, p.sentences))

	hearing := learners.Hearing{Speech: p.speech(parents, judged), Hearers: p.agents}
	understood := 0
	for _, accepted := range testkit.Must(p.pool.Judge(p.t.Context(), hearing)).Accepted {
		understood += int(accepted)
	}
	p.learnability = float64(understood) / float64(judged*size)
}

// talk has each agent speak to others, and lists its index once for each sentence that was accepted.
func (p *population) talk() []int {
	size := len(p.agents)
	if size == 1 {
		return nil
	}
	hearers := make([]learners.Slot, judged*size)
	for i := range hearers {
		hearers[i] = p.agents[(i/judged+1+p.rng.IntN(size-1))%size]
	}
	hearing := learners.Hearing{Speech: p.speech(p.agents, judged), Hearers: hearers, Scattered: true}
	var successes []int
	for i, accepted := range testkit.Must(p.pool.Judge(p.t.Context(), hearing)).Accepted {
		if accepted == 1 {
			successes = append(successes, i/judged)
		}
	}
	p.coherence = float64(len(successes)) / float64(len(hearers))
	return successes
}

// run advances by some generations, with selection for being understood.
func (p *population) run(generations int) {
	var candidates []int
	for i := range p.agents {
		candidates = append(candidates, i)
	}
	for range generations {
		p.reproduce(candidates)
		candidates = p.talk()
	}
}
