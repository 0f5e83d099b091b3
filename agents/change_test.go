package agents

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"patois/learners"
)

// nextShares is x′ ∝ x · diag(1 − costs) · M.
func nextShares(shares, costs []float64, mutation float64) []float64 {
	next := make([]float64, len(shares))
	for i, share := range shares {
		share *= 1 - costs[i]
		next[i] += share * (1 - mutation)
		next[max(i-1, 0)] += share * mutation / 2
		next[min(i+1, len(shares)-1)] += share * mutation / 2
	}
	floats.Scale(1/floats.Sum(next), next)
	return next
}

func shareAt(position int) func(*Run) float64 {
	return func(run *Run) float64 {
		other := func(p uint16) bool { return int(p) != position }
		return float64(len(slices.DeleteFunc(slices.Clone(run.Positions[0]), other))) / float64(len(run.Agents))
	}
}

func TestInheritedSharesFollowTheMutationAndCostMatrix(t *testing.T) {
	costly := []float64{0, 0.1, 0.3, 0.6}
	for name, c := range map[string]struct {
		size, runs, interactions int
		selection                bool
		costs                    []float64
	}{
		"neutral, at any size": {3, 4000, 0, false, make([]float64, 4)},
		"equal payoffs":        {4000, 12, 1, true, costly},
		"no payoffs":           {4000, 12, 0, true, costly},
		"no selection":         {4000, 12, 0, false, costly},
	} {
		t.Run(name, func(t *testing.T) {
			const mutation, generations = 0.3, 8
			rules := rulesFor(c.size)
			rules.Interactions, rules.Selection = c.interactions, c.selection
			rules.Genes = []Gene{{
				Values: 4, Start: 2, Mutation: mutation, Costs: c.costs, Kinds: []bool{true},
				Sentences: []int{0, 1, 2, 3},
			}}
			b := found(t, rules, upTo(c.runs), 1, innate("a"))
			advance(t, b, generations)
			want := []float64{0, 0, 1, 0}
			for range generations {
				want = nextShares(want, c.costs, mutation)
			}
			for position, share := range want {
				expectMean(t, b, share, shareAt(position))
			}
		})
	}
}

func TestAChildHearsAsMuchAsItInherited(t *testing.T) {
	for _, teachers := range []int{1, 3, Everyone} {
		rules := rulesFor(30)
		rules.Teachers = teachers
		rules.Genes = []Gene{{Values: 3, Start: 1, Mutation: 1, Kinds: []bool{true}, Sentences: []int{2, 5, 9}}}
		b := found(t, rules, []int{0}, 1, toy{})
		advance(t, b, 3)
		run := b.Runs[0]
		for place, position := range run.Positions[0] {
			heard, err := b.Heard(t.Context(), Birth{run, place})
			check(t, err)
			if want := rules.Genes[0].Sentences[position]; len(heard[0]) != want {
				t.Fatalf("with %d teachers it heard %d, and inherited %d", teachers, len(heard[0]), want)
			}
		}
	}
}

// twoGroups returns the rules of two groups of one size, whose founders say a and b.
func twoGroups(size int, contact float64) *Rules {
	rules := rulesFor(2 * size)
	rules.Period = divided(rules.Period, 0, contact, []int{size}, []int{size})
	rules.GroupFounders = map[int]Founders{0: {State: "a"}, 1: {State: "b"}}
	return rules
}

func TestTheGapBetweenGroupsShrinksByOneLessTwiceTheContact(t *testing.T) {
	const size, generations = 10, 4
	for _, contact := range []float64{0, 0.05, 0.2, 0.9} {
		rules := twoGroups(size, contact)
		rules.Selection = false
		b := found(t, rules, upTo(1000), 1, toy{})
		advance(t, b, generations)
		expectMean(t, b, math.Pow(1-2*contact, generations), func(run *Run) float64 {
			names, err := b.Pool.Inspect(t.Context(), run.Agents, learners.Fact{Ability: learners.Name})
			check(t, err)
			gap := 0.0
			for place := range run.Agents {
				if names[0].Text(place) == "a" {
					gap += float64(1-2*b.GroupOf(place)) / size
				}
			}
			return gap
		})
	}
}

func TestAHearerIsOfAnotherGroupWithTheChanceOfContact(t *testing.T) {
	for _, contact := range []float64{0, 0.3, 1} {
		b := found(t, twoGroups(5, contact), upTo(200), 1, toy{})
		expectMean(t, b, 1-contact, func(run *Run) float64 { return run.Coherence })
	}
}

func TestFixedKindsKeepTheirNumbersAndFollowTheSchedule(t *testing.T) {
	rules := rulesFor(8, 2)
	rules.FixedKinds, rules.Replace = true, 4
	later := rules.Period
	later.From, later.Size, later.Kinds, later.Replace = 5, 14, []int{3, 11}, 14
	rules.Schedule = []Period{later}
	b := found(t, rules, upTo(20), 1, innate("a"), innate("b"))
	for range 7 {
		advance(t, b, 1)
		for _, run := range b.Runs {
			counts := make([]int, 2)
			for _, slot := range run.Agents {
				counts[b.KindOf(slot)]++
			}
			if !slices.Equal(counts, b.Kinds) || b.Size != rules.PeriodOf(b.Generation).Size {
				t.Fatalf("generation %d has %v, where %v are due", b.Generation, counts, b.Kinds)
			}
		}
	}
}

func TestALaterEntryLeavesEarlierGenerationsAsTheyWere(t *testing.T) {
	rules := talkingRules(12)
	talkVariants["history"](rules)
	whole := live(t, digestBlock(t, rules, []int{0}, 1, keepPool), 2)
	shorter := *rules
	shorter.Schedule = rules.Schedule[:1]
	cut := live(t, digestBlock(t, &shorter, []int{0}, 1, keepPool), 2)
	if !reflect.DeepEqual(stateOf(t, whole, whole.Runs[0]), stateOf(t, cut, cut.Runs[0])) {
		t.Error("generation 2 depends on the entry for generation 3")
	}
}

func TestAClosedGroupKeepsItsMembersAsItChangesSize(t *testing.T) {
	rules := talkingRules(7)
	rules.Updates = nil
	rules.Period = divided(rules.Period, 0, 0, []int{4}, []int{3})
	rules.Schedule = []Period{divided(rules.Period, 1, 0, []int{2}, []int{5})}
	b := live(t, digestBlock(t, rules, []int{0}, 1, keepPool), 0)
	run := b.Runs[0]
	before := collect(t, b.Descriptions(t.Context(), run.Agents))
	advance(t, b, 1)
	after := collect(t, b.Descriptions(t.Context(), run.Agents))
	if !slices.Equal(after[:5], slices.Concat(before[:2], before[4:])) || !slices.Equal(run.Newborn, []uint32{5, 6}) {
		t.Errorf("%v became %v, with the newborn %v", before, after, run.Newborn)
	}
}
