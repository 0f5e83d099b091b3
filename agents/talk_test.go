package agents

import (
	"context"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"patois/core/record"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// A digest is a hash of all that it has heard and been told, in order. So two of them are equal only
// if they have had the same life.
type digest uint64

var digestForms = []language.Phrase{"", "a", "b", "a b", "z"}

func (d digest) with(u *language.Utterance, more ...uint64) digest {
	seed := random.Derive(uint64(d), random.Label(string(u.Form)), random.Label(string(u.Meaning)))
	return digest(random.Derive(seed, more...))
}

func (d digest) Learn(_ context.Context, heard []*language.Utterance, rng *random.Stream) (learners.Speaker, error) {
	d += digest(rng.Uint64())
	for _, u := range heard {
		d = d.with(u)
	}
	return d, nil
}

func (d digest) Update(
	u *language.Utterance, role learners.Role, success bool, rng *random.Stream,
) (learners.Speaker, error) {
	if u.Silent() {
		return nil, fmt.Errorf("%d was told of silence", d)
	}
	return d.with(u, uint64(role), random.Label(strconv.FormatBool(success)), rng.Uint64()), nil
}

func (d digest) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		said[i] = &language.Utterance{Form: digestForms[(uint64(d)^rng.Uint64())%uint64(len(digestForms))]}
		if meanings != nil {
			said[i].Meaning = meanings[i]
		}
	}
	return nil
}

func (d digest) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		verdicts[i].Accept = d.with(u)%2 == 0
	}
	return nil
}

var twoMeanings = []language.Phrase{"up", "down"}

// Interpret agrees with judging the form with each meaning.
func (d digest) Interpret(form language.Phrase) ([]language.Phrase, error) {
	rejected := func(meaning language.Phrase) bool {
		return d.with(&language.Utterance{Form: form, Meaning: meaning})%2 != 0
	}
	return slices.DeleteFunc(slices.Clone(twoMeanings), rejected), nil
}

func (d digest) Describe() string { return strconv.FormatUint(uint64(d), 10) }

func (digest) Restore(text string, _ *random.Stream) (learners.Speaker, error) {
	number, err := strconv.ParseUint(text, 10, 64)
	return digest(number), err
}

// talkingRules returns those of a closed group of blank founders, all of whom update.
func talkingRules(founders ...int) *Rules {
	rules := rulesFor(founders...)
	rules.Founders = Founders{Blank: true}
	rules.Updates = slices.Repeat([]bool{true}, len(founders))
	rules.Replace = 0
	rules.Interactions = 4
	return rules
}

// digestSlots is enough for any of these tests.
var digestSlots = 1 << 10

// digestSetup has params only for an agent that has inherited others than the founders'.
func digestSetup(rules *Rules, kind int, genotype []int) learners.Setup {
	var setup learners.Setup
	for i, gene := range rules.Genes {
		if gene.setsParam(kind) && genotype[i] != gene.Start {
			setup.Params = fmt.Append(setup.Params, i, genotype[i], ";")
		}
	}
	return setup
}

func digestLearner(setup learners.Setup) (learners.Learner, error) {
	return digest(random.Label(string(setup.Params))), nil
}

func openDigests(_ context.Context, setup learners.Setup) (learners.Pool, error) {
	return learners.NewPool(learners.Definition{Open: digestLearner}, setup, digestSlots)
}

func separate(pool learners.Pool) learners.Pool {
	return SeparateLearners(pool, digestSlots, openDigests)
}

func keepPool(pool learners.Pool) learners.Pool { return pool }

// digestBlock returns a block that is not yet founded, and watches all its newborn.
func digestBlock(
	t *testing.T, rules *Rules, replicates []int, processes int, wrap func(learners.Pool) learners.Pool,
) *Block {
	t.Helper()
	var pools []learners.Pool
	for range len(rules.Kinds) * processes {
		pool, err := openDigests(t.Context(), learners.Setup{})
		check(t, err)
		pools = append(pools, wrap(pool))
	}
	b := NewBlock(rules, pools, replicates)
	b.SetupOf = func(kind int, genotype []int) (learners.Setup, error) {
		return digestSetup(rules, kind, genotype), nil
	}
	b.Watch = func(run *Run) []uint32 { return run.Newborn }
	return b
}

func live(t *testing.T, b *Block, generations int) *Block {
	t.Helper()
	check(t, b.Found(t.Context()))
	check(t, b.Converse(t.Context()))
	advance(t, b, generations)
	return b
}

func collect(t *testing.T, descriptions iter.Seq2[string, error]) (all []string) {
	t.Helper()
	for description, err := range descriptions {
		check(t, err)
		all = append(all, description)
	}
	return all
}

// stateOf is all that can be asked of a run's present generation.
func stateOf(t *testing.T, b *Block, run *Run) []any {
	t.Helper()
	descriptions := collect(t, b.Descriptions(t.Context(), run.Agents))
	state := []any{run.Coherence, run.tallies, run.Positions, b.kindsOf(run.Agents), descriptions}
	for number := range run.Newborn {
		heard, err := b.Heard(t.Context(), Birth{run, number})
		check(t, err)
		told, err := b.Told(run, int(run.Newborn[number]))
		check(t, err)
		state = append(state, heard, told)
	}
	return state
}

// twoGenes returns a parameter of the first of some kinds, and a length of childhood.
func twoGenes(kinds int) []Gene {
	first := make([]bool, kinds)
	first[0] = true
	return []Gene{
		{Purpose: 1, Values: 3, Start: 1, Mutation: 0.6, Costs: []float64{0, 0.1, 0.5}, Kinds: first},
		{Purpose: 2, Values: 2, Mutation: 0.6, Sentences: []int{2, 6}, Kinds: slices.Repeat([]bool{true}, kinds)},
	}
}

// divided returns a period, from a generation on, whose groups have those numbers of each kind.
func divided(period Period, from int, contact float64, groups ...[]int) Period {
	period.From, period.Contact, period.Size = from, contact, 0
	period.Groups = nil
	period.Kinds = make([]int, len(groups[0]))
	for _, kinds := range groups {
		group := Group{Kinds: kinds}
		for kind, count := range kinds {
			period.Kinds[kind] += count
			group.Size += count
		}
		period.Size += group.Size
		period.Groups = append(period.Groups, group)
	}
	return period
}

// talkVariants has a change to plain talking rules for each thing that talk must work with.
var talkVariants = map[string]func(*Rules){
	"closed":      func(*Rules) {},
	"turnover":    func(r *Rules) { r.Replace = 5 },
	"transcript":  func(r *Rules) { r.Replace, r.FromTranscript = r.Size, true },
	"noise":       func(r *Rules) { r.Replace, r.Noise = 5, 0.3 },
	"meanings":    func(r *Rules) { r.Space = twoMeanings },
	"committed":   func(r *Rules) { r.Kinds, r.Updates = []int{9, 3}, []bool{true, false} },
	"mute":        func(r *Rules) { r.Replace, r.FromTranscript, r.Updates = 5, true, nil },
	"genes":       func(r *Rules) { r.Replace, r.Genes = 8, twoGenes(1) },
	"genes, mute": func(r *Rules) { r.Replace, r.Genes, r.Updates = 8, twoGenes(1), nil },
	"history": func(r *Rules) {
		r.Updates, r.Genes, r.FixedKinds, r.Replace = []bool{true, false}, twoGenes(2), true, 5
		r.Period = divided(r.Period, 0, 0.2, []int{5, 2}, []int{4, 1})
		quiet := divided(r.Period, 2, 0, []int{2, 1}, []int{3, 6})
		quiet.Updates = nil
		grown := divided(r.Period, 3, 0.5, []int{6, 3}, []int{1, 0})
		grown.FromTranscript = true
		r.Schedule = []Period{quiet, grown}
	},
	"all": func(r *Rules) {
		r.Kinds, r.Updates = []int{5, 4, 3}, []bool{true, true, false}
		r.Replace, r.FromTranscript, r.Noise, r.Space = 7, true, 0.2, twoMeanings
		r.Network = func(size int, rng *random.Stream) [][]uint32 { return append(Ring(2)(size-1, rng), nil) }
	},
}

func eachTalkVariant(t *testing.T, test func(*testing.T, *Rules)) {
	for name, change := range talkVariants {
		rules := talkingRules(12)
		change(rules)
		t.Run(name, func(t *testing.T) { test(t, rules) })
	}
}

func TestTalkIsTheSameHoweverItIsPlayed(t *testing.T) {
	eachTalkVariant(t, func(t *testing.T, rules *Rules) {
		alone := live(t, digestBlock(t, rules, []int{2}, 1, keepPool), 5)
		want := stateOf(t, alone, alone.Runs[0])
		stepwise := func(pool learners.Pool) learners.Pool { return InterpretByJudging(pool, rules.Space, false) }
		for _, processes := range []int{1, 3} {
			for _, wrap := range []func(learners.Pool) learners.Pool{keepPool, stepwise, separate} {
				b := digestBlock(t, rules, upTo(4), processes, wrap)
				b.Concurrency = processes
				live(t, b, 5)
				if got := stateOf(t, b, b.Runs[2]); !reflect.DeepEqual(got, want) {
					t.Errorf("with %d processes:\n%v\nalone:\n%v", processes, got, want)
				}
			}
		}
	})
}

func TestRoundsLargerThanACallAreTheSameOnTwoProcesses(t *testing.T) {
	rules := talkingRules(exchangesPerCall + 100)
	rules.Interactions = 2
	defer func(usual int) { digestSlots = usual }(digestSlots)
	digestSlots = rules.Layout(1, 1).Slots()
	var coherences []float64
	for _, processes := range []int{1, 2} {
		b := live(t, digestBlock(t, rules, []int{0}, processes, keepPool), 0)
		coherences = append(coherences, b.Runs[0].Coherence)
		if exchanges := sumOfInteractions(b.Runs[0]) / 2; exchanges != 2*rules.Size {
			t.Errorf("%d exchanges among %d agents", exchanges, rules.Size)
		}
	}
	if coherences[0] != coherences[1] {
		t.Errorf("coherences %v", coherences)
	}
}

func sumOfInteractions(run *Run) (sum int) {
	for _, t := range run.tallies {
		sum += int(t.interactions)
	}
	return sum
}

// stored returns a snapshot that no longer needs its block.
func stored(t *testing.T, snapshot *record.Snapshot) *record.Snapshot {
	t.Helper()
	if snapshot == nil {
		return nil
	}
	descriptions := collect(t, snapshot.Descriptions)
	snapshot.Descriptions = func(yield func(string, error) bool) {
		for _, description := range descriptions {
			if !yield(description, nil) {
				return
			}
		}
	}
	snapshot.Previous = stored(t, snapshot.Previous)
	return snapshot
}

func TestTalkResumesFromASnapshotOfAnyGeneration(t *testing.T) {
	eachTalkVariant(t, func(t *testing.T, rules *Rules) {
		for generation := range 6 {
			whole := live(t, digestBlock(t, rules, []int{0}, 1, keepPool), generation)
			snapshot := stored(t, whole.MeasurableSnapshot(t.Context(), whole.Runs[0]))
			resumed := digestBlock(t, rules, []int{0}, 1, keepPool)
			check(t, resumed.ResumeMeasurable(t.Context(), snapshot))
			check(t, resumed.Converse(t.Context()))
			for later := range 2 {
				if !reflect.DeepEqual(stateOf(t, resumed, resumed.Runs[0]), stateOf(t, whole, whole.Runs[0])) {
					t.Fatalf("%d generations after resuming at %d, the runs differ", later, generation)
				}
				advance(t, whole, 1)
				advance(t, resumed, 1)
			}
		}
	})
}

func TestHeardIsWhatAChildLearnedFromThoughItsParentHasTalkedSince(t *testing.T) {
	eachTalkVariant(t, func(t *testing.T, rules *Rules) {
		b := live(t, digestBlock(t, rules, []int{0}, 1, keepPool), 3)
		run := b.Runs[0]
		atBirth := collect(t, b.Snapshot(t.Context(), run).Descriptions)
		for number, place := range run.Newborn {
			heard, err := b.Heard(t.Context(), Birth{run, number})
			check(t, err)
			learner, err := digestLearner(digestSetup(rules, b.KindOf(run.Agents[place]), run.Genotype(int(place))))
			check(t, err)
			again, err := learner.Learn(t.Context(), heard[0], random.New(run.LearningSeed(3, int(place))))
			check(t, err)
			if again.(digest).Describe() != atBirth[place] {
				t.Errorf("the child in place %d did not learn from %v", place, heard[0])
			}
		}
	})
}

func TestOnlyKindsThatUpdateChange(t *testing.T) {
	rules := talkingRules(9, 3)
	rules.Updates[1] = false
	b := live(t, digestBlock(t, rules, []int{0}, 1, keepPool), 0)
	run := b.Runs[0]
	before := collect(t, b.Descriptions(t.Context(), run.Agents))
	advance(t, b, 3)
	for place, after := range collect(t, b.Descriptions(t.Context(), run.Agents)) {
		kind := b.KindOf(run.Agents[place])
		if changed := after != before[place]; changed != rules.Updates[kind] {
			t.Errorf("an agent of kind %d: changed is %v", kind, changed)
		}
	}
}

// A listener records the exchanges that pass through a pool.
type listener struct {
	learners.Pool
	speakers, hearers *[]learners.Slot
}

func (l listener) Talk(ctx context.Context, exchanges learners.Exchanges) (learners.Outcomes, error) {
	*l.speakers = append(*l.speakers, exchanges.Speakers...)
	*l.hearers = append(*l.hearers, exchanges.Hearers...)
	return l.Pool.Talk(ctx, exchanges)
}

func TestEachRoundHasEveryoneSpeakOnceInAUniformOrderToAnyOther(t *testing.T) {
	rules := talkingRules(3)
	rules.Interactions = 6000
	var speakers, hearers []learners.Slot
	listen := func(pool learners.Pool) learners.Pool { return listener{pool, &speakers, &hearers} }
	b := live(t, digestBlock(t, rules, []int{0}, 1, listen), 0)
	place := func(slot learners.Slot) int { return slices.Index(b.Runs[0].Agents, slot) }
	orders := make([]float64, 27)
	for round := range slices.Chunk(speakers, 3) {
		orders[9*place(round[0])+3*place(round[1])+place(round[2])]++
	}
	permutations := make([]float64, 27)
	for _, order := range []int{5, 7, 11, 15, 19, 21} {
		permutations[order] = 1
	}
	expectProportions(t, orders, permutations)
	pairs := make([]float64, 9)
	for i, speaker := range speakers {
		pairs[3*place(speaker)+place(hearers[i])]++
	}
	expectProportions(t, pairs, []float64{0, 1, 1, 1, 0, 1, 1, 1, 0})
}

func TestChildrenHearEachUtteranceOfTheTranscriptEquallyOften(t *testing.T) {
	rules := talkingRules(3)
	rules.Replace, rules.FromTranscript, rules.Selection, rules.Sentences = 3, true, false, 4000
	b := live(t, digestBlock(t, rules, []int{0}, 1, keepPool), 0)
	run := b.Runs[0]
	said := slices.DeleteFunc(slices.Concat(run.transcript...), (*language.Utterance).Silent)
	advance(t, b, 1)
	heard, err := b.Heard(t.Context(), Birth{run, 0})
	check(t, err)
	counts := make([]float64, len(said))
	for _, u := range heard[0] {
		counts[slices.Index(said, u)]++
	}
	expectProportions(t, counts, slices.Repeat([]float64{1}, len(said)))
}
