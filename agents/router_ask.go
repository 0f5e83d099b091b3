package agents

import (
	"context"

	"patois/learners"
	"patois/learners/language"
)

func (r *router) Ask(
	ctx context.Context, question learners.Ability, speakers []learners.Slot, items []*language.Utterance,
) ([]learners.Answer, error) {
	answers := make([]learners.Answer, len(items))
	return answers, r.scatter(ctx, speakers, func(ctx context.Context, p part) error {
		answered, err := p.Ask(ctx, question, p.slots, learners.AppendPicked(nil, items, p.items))
		learners.Spread(answers, p.items, answered)
		return err
	})
}

func (r *router) Inspect(
	ctx context.Context, speakers []learners.Slot, facts ...learners.Fact,
) ([]learners.Values, error) {
	parts := make([][]learners.Values, len(r.pools))
	items := make([][]uint32, len(r.pools))
	err := r.scatter(ctx, speakers, func(ctx context.Context, p part) error {
		values, err := p.Inspect(ctx, p.slots, facts...)
		parts[p.number] = values
		items[p.number] = p.items
		return err
	})
	if err != nil {
		return nil, err
	}
	all := make([]learners.Values, len(facts))
	for pool, ofPool := range parts {
		for i, values := range ofPool {
			mergeValues(&all[i], len(speakers), items[pool], values)
		}
	}
	return all, nil
}

// mergeValues puts the values of some speakers into those of all, at the given positions.
func mergeValues(all *learners.Values, size int, at []uint32, part learners.Values) {
	texts, numbers := learners.Distinct(append(all.Texts, part.Texts...))
	renumbered := numbers[len(all.Texts):]
	all.Texts = texts
	merge(&all.TextOf, size, at, learners.AppendPicked(nil, renumbered, part.TextOf))
	merge(&all.NumberOf, size, at, part.NumberOf)
	merge(&all.NumbersOf, size, at, part.NumbersOf)
}

// merge is [learners.Spread] into a slice of that size, which is made when first needed.
func merge[T any](into *[]T, size int, at []uint32, values []T) {
	if len(values) > 0 && *into == nil {
		*into = make([]T, size)
	}
	learners.Spread(*into, at, values)
}
