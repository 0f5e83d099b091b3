package plan

import (
	"context"
	"slices"

	"patois/agents"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

// An opening is what came of opening a learner once.
type opening struct {
	traits         learners.Traits
	foundersTokens []string
	// restoring says that founders come from a state, and group whose were the last to be made.
	restoring bool
	group     int
	err       error
}

// To find the tokens of founders without a source, trialFounders of them are made, and each says trialSentences.
const (
	trialFounders  = 32
	trialSentences = 128
)

// foundersToTry returns, where founders have no source, the first group that starts from each state.
func foundersToTry(rules *agents.Rules) []int {
	if rules.Founders.Source != nil {
		return nil
	}
	var groups []int
	listed := map[string]bool{}
	for group := range max(1, len(rules.Groups)) {
		state := rules.FoundersOf(group).State
		if !listed[state] {
			groups = append(groups, group)
		}
		listed[state] = true
	}
	return groups
}

// open opens a kind, and makes founders of some groups.
func (p *planner) open(ctx context.Context, kind Kind, rules *agents.Rules, groups []int) opening {
	process, err := p.plugins.Acquire(ctx, kind.Spec)
	if err != nil {
		return opening{err: err}
	}
	opened := opening{restoring: rules.Founders.Restored() && groups != nil}
	defer func() { process.Release(opened.err == nil) }()
	pool, err := process.Open(ctx, kind.Setup, trialFounders)
	if err != nil {
		opened.err = err
		return opened
	}
	opened.traits = pool.Traits()
	for _, group := range groups {
		if opened.err != nil {
			break
		}
		var tokens []string
		tokens, opened.err = findFoundersTokens(ctx, pool, rules.FoundersOf(group), kind.Setup.Meanings)
		opened.foundersTokens = language.Union(opened.foundersTokens, tokens)
		opened.group = group
	}
	if opened.err == nil {
		opened.err = pool.Close(ctx)
	}
	return opened
}

// findFoundersTokens returns the words of founders who have no source.
func findFoundersTokens(
	ctx context.Context, pool learners.Pool, founders agents.Founders, space []language.Phrase,
) ([]string, error) {
	var slots []learners.Slot
	var seeds []uint64
	var passages []teaching.Passage
	for slot := range learners.Slot(trialFounders) {
		seed := random.Derive(0, uint64(slot))
		speaker := teaching.Speaker{Slot: slot}
		passage := speaker.Says(trialSentences, seed)
		if len(space) > 0 {
			passage = speaker.Expresses(cycle(space, int(slot)*trialSentences, trialSentences), seed)
		}
		slots = append(slots, slot)
		seeds = append(seeds, seed)
		passages = append(passages, passage)
	}
	var err error
	if founders.Blank {
		nothing := learners.Speech{Counts: make([]uint32, len(slots))}
		err = pool.Learn(ctx, learners.Lessons{Into: slots, Seeds: seeds, Heard: nothing})
	} else {
		err = pool.Restore(ctx, slots, slices.Repeat([]string{founders.State}, len(slots)), seeds)
	}
	if err != nil {
		return nil, err
	}
	said, err := teaching.Batcher{Pool: pool}.Speak(ctx, passages)
	return language.Union(language.FormTokens(slices.Concat(said...)), pool.Traits().Vocabulary), err
}

// cycle returns count meanings in turn, from the nth on, going round as often as needed.
func cycle(meanings []language.Phrase, n, count int) []language.Phrase {
	picked := make([]language.Phrase, count)
	for i := range picked {
		picked[i] = meanings[(n+i)%len(meanings)]
	}
	return picked
}
