package theory

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"patois/agents"
	"patois/core/plan"
	"patois/core/processes"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

// A Measurement is what teaching shows of one learner.
type Measurement struct {
	// Languages names the candidates and then [None]. Each row below has an entry for each of them.
	Languages []string `json:"languages"`
	// Own says that the candidates are the learner's, so that children were assigned by name.
	Own      bool `json:"own_candidates"`
	Children int  `json:"children"`
	// Founders has the share of each among the scenario's founders.
	Founders []Estimate `json:"founders"`
	// Q and Similarity are as in a [Model]. If nobody acquired none, Q has no row for that, and
	// Similarity no row or column.
	Q          [][]Estimate `json:"q"`
	Similarity [][]Estimate `json:"similarity"`
}

// A measurer holds the speakers of one measurement, all in one pool.
type measurer struct {
	// The block has a run for each founder, and supplies the scenario's rules and the pool.
	*agents.Block
	candidates candidates
	options    Options
	// nextSlot is the first that no speaker has.
	nextSlot learners.Slot
	// teachers has one speaker of each candidate.
	teachers []teaching.Speaker
	// classes has the founders and children assigned to each candidate, and last those assigned to none.
	classes [][]teaching.Speaker
}

// measure teaches each candidate language to children of an experiment's learner.
func measure(ctx context.Context, plugins *processes.Cache, e *plan.Experiment, options Options) (*Measurement, error) {
	e, err := e.InReplicate(0)
	if err != nil {
		return nil, err
	}
	c, err := candidatesOf(e, options.Languages)
	if err != nil {
		return nil, err
	}
	learner := learnerOf(e)
	setup := c.addTokens(learner.Setup)
	children := options.children(c)

	// As many founders are made as children. Each is a replicate of its own, since random strings give
	// each replicate another language.
	rules := *e.Rules
	rules.Seed = random.Derive(rules.Seed, random.Label("theory"))
	rules.Size = 1
	rules.Kinds = []int{1}
	rules.ExtraPlaces = 0
	rules.Tokens = language.Union(rules.Tokens, setup.Tokens)
	replicates := make([]int, children)
	for i := range replicates {
		replicates[i] = i
	}
	founderSlots := rules.Layout(len(replicates), 1).Slots()
	classes := len(c.names) + 1

	process, err := plugins.Acquire(ctx, learner.Spec)
	if err != nil {
		return nil, err
	}
	healthy := false
	defer func() { process.Release(healthy) }()
	pool, err := process.Open(ctx, setup, founderSlots+len(c.names)+classes*children)
	if err != nil {
		return nil, err
	}
	m := &measurer{
		Block:      agents.NewBlock(&rules, []learners.Pool{pool}, replicates),
		candidates: c,
		options:    options,
		nextSlot:   learners.Slot(founderSlots),
		classes:    make([][]teaching.Speaker, classes),
	}
	if learner.Concurrent {
		m.Concurrency = options.Workers
	}
	measurement, err := m.run(ctx, children, agents.Seeds(rules.Seed))
	if err != nil {
		return nil, err
	}
	if err := process.NoteDependencies(ctx); err != nil {
		return nil, err
	}
	healthy = pool.Close(ctx) == nil
	return measurement, nil
}

func (m *measurer) run(ctx context.Context, children int, seeds agents.Seeds) (*Measurement, error) {
	result := &Measurement{
		Languages: slices.Concat(m.candidates.names, []string{None}),
		Own:       m.candidates.own(),
		Children:  children,
	}
	err := m.makeTeachers(ctx, seedsFor(seeds, "teachers"))
	if err != nil {
		return nil, err
	}
	result.Founders, err = m.founderShares(ctx, seedsFor(seeds, "founders"))
	if err != nil {
		return nil, fmt.Errorf("making founders: %w", err)
	}
	for class, name := range result.Languages {
		rowSeeds := seedsFor(seeds, "language "+name)
		teachers := m.teachersOf(class, rowSeeds)
		if len(teachers) == 0 {
			break
		}
		taught, err := m.teach(ctx, teachers, children, rowSeeds)
		if err != nil {
			return nil, fmt.Errorf("teaching %s: %w", name, err)
		}
		row, err := m.assign(ctx, taught, seedsFor(rowSeeds, "assigning"))
		if err != nil {
			return nil, fmt.Errorf("testing the children of %s: %w", name, err)
		}
		result.Q = append(result.Q, row)
	}
	result.Similarity, err = m.similarity(ctx, len(result.Q), seedsFor(seeds, "similarity"))
	return result, err
}

// makeTeachers takes each language as its own teacher, or else restores a speaker from each name.
func (m *measurer) makeTeachers(ctx context.Context, seeds agents.Seeds) error {
	if !m.candidates.own() {
		for _, l := range m.candidates.languages {
			m.teachers = append(m.teachers, teaching.Speaker{Source: l.Source, Topics: m.Topics(l.Source)})
		}
		return nil
	}
	var restoreSeeds []uint64
	for i := range m.candidates.names {
		m.teachers = append(m.teachers, m.Runs[0].Speaker(m.newSlot()))
		restoreSeeds = append(restoreSeeds, seeds.Of(i))
	}
	return m.Restore(ctx, slotsOf(m.teachers), m.candidates.names, restoreSeeds)
}

// founderShares makes the founders as a run of the scenario does, and assigns them to their classes.
func (m *measurer) founderShares(ctx context.Context, seeds agents.Seeds) ([]Estimate, error) {
	if err := m.Found(ctx); err != nil {
		return nil, err
	}
	founders := make([]teaching.Speaker, len(m.Runs))
	for i, run := range m.Runs {
		founders[i] = run.Speaker(run.Agents[0])
	}
	return m.assign(ctx, founders, seeds)
}

// teachersOf returns a candidate's teacher or, for the class none, all who are in it so far, shuffled.
func (m *measurer) teachersOf(class int, seeds agents.Seeds) []teaching.Speaker {
	if class < len(m.teachers) {
		return m.teachers[class : class+1]
	}
	return shuffled(m.classes[class], uint64(seeds))
}

// teach returns new children, who hear as the scenario's do. The teachers take turns to teach one.
func (m *measurer) teach(
	ctx context.Context, teachers []teaching.Speaker, count int, seeds agents.Seeds,
) ([]teaching.Speaker, error) {
	speechSeeds := seedsFor(seeds, "speech")
	children := make([]teaching.Speaker, count)
	lessons := make([]teaching.Lesson, count)
	for i := range children {
		teacher := teachers[i%len(teachers)]
		children[i] = teaching.Speaker{Slot: m.newSlot(), Topics: teacher.Topics}
		lessons[i] = teaching.Lesson{
			Pupil: children[i].Slot,
			Heard: teacher.Says(m.Sentences, speechSeeds.Of(i)),
			Seed:  seeds.Of(i),
		}
	}
	return children, m.Teach(ctx, lessons, m.ChildNoise())
}

func (m *measurer) newSlot() learners.Slot {
	slot := m.nextSlot
	m.nextSlot++
	return slot
}

func slotsOf(speakers []teaching.Speaker) []learners.Slot {
	slots := make([]learners.Slot, len(speakers))
	for i, speaker := range speakers {
		slots[i] = speaker.Slot
	}
	return slots
}

// seedsFor returns the seeds for one purpose, which are independent of those for any other.
func seedsFor(seeds agents.Seeds, purpose string) agents.Seeds {
	return agents.Seeds(random.Derive(uint64(seeds), random.Label(purpose)))
}

// shuffled returns a copy of speakers in a random order.
func shuffled(speakers []teaching.Speaker, seed uint64) []teaching.Speaker {
	copied := slices.Clone(speakers)
	random.New(seed).Rand().Shuffle(len(copied), reflect.Swapper(copied))
	return copied
}
