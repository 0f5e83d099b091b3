package agents

import (
	"context"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

// A Production says what set each agent produces, in a chain that is run as labs run them. With the
// zero Production, children hear running speech instead.
type Production struct {
	// Forms is the number of forms in a set, unless it has one for EveryMeaning.
	Forms        int
	EveryMeaning bool
	// Repeats allows a form to come more than once among the Forms.
	Repeats bool
}

// ProducesSets reports whether children learn from sets.
func (p Production) ProducesSets() bool { return p.Forms > 0 || p.EveryMeaning }

// triesPerForm has, for each round in which a speaker is asked for distinct forms, the utterances that it
// says for each form of a full set.
var triesPerForm = []int{2, 8, 10, 20, 20, 20, 20}

// ForOutput is the purpose of the draws with which an agent produces its set, or says every meaning.
var ForOutput = NewPurpose("mapping")

// A Producer is a speaker with the seed that settles its set.
type Producer struct {
	teaching.Speaker
	Seed uint64
}

// Producer returns the agent in a place of this generation.
func (b *Block) Producer(run *Run, place int) Producer {
	return Producer{run.Speaker(run.Agents[place]), run.Seeds(b.Generation, ForOutput).Of(place)}
}

// parentProducer returns what [Block.Producer] returned, in the last generation, for a newborn's parent.
func (b *Block) parentProducer(child Birth) Producer {
	run := child.Run
	place := int(run.Parents[child.Number])
	return Producer{run.Speaker(run.Elders[place]), run.Seeds(b.Generation-1, ForOutput).Of(place)}
}

// Produce returns the set of each producer: so many Forms or, where the rules give no number, a form for
// every meaning. Only a set of distinct forms leaves silence out.
func (b *Block) Produce(ctx context.Context, producers ...Producer) ([][]*language.Utterance, error) {
	if b.Forms > 0 && !b.Repeats {
		return b.produceDistinct(ctx, producers)
	}
	passages := make([]teaching.Passage, len(producers))
	for i, p := range producers {
		switch {
		case b.Forms > 0:
			passages[i] = p.Says(b.Forms, p.Seed)
		case p.Source != nil:
			passages[i] = teaching.Given(oneFormEach(p.Source.List(), p.Seed))
		default:
			passages[i] = p.Expresses(b.meanings, p.Seed)
		}
	}
	return b.Speak(ctx, passages)
}

// produceDistinct keeps the first Forms distinct forms that each producer says. One that runs out of tries
// has a smaller set.
func (b *Block) produceDistinct(ctx context.Context, producers []Producer) ([][]*language.Utterance, error) {
	sets := make([][]*language.Utterance, len(producers))
	for round, tries := range triesPerForm {
		var unfinished []int
		var passages []teaching.Passage
		for i, p := range producers {
			if len(sets[i]) < b.Forms {
				unfinished = append(unfinished, i)
				passages = append(passages, p.Says(tries*b.Forms, random.Derive(p.Seed, uint64(round))))
			}
		}
		if len(unfinished) == 0 {
			break
		}
		said, err := b.Speak(ctx, passages)
		if err != nil {
			return nil, err
		}
		for n, i := range unfinished {
			sets[i] = addDistinct(sets[i], said[n], b.Forms)
		}
	}
	return sets, nil
}

// addDistinct adds to a set each utterance whose form is new to it, until it has some size.
func addDistinct(set, said []*language.Utterance, size int) []*language.Utterance {
	taken := make(map[language.Phrase]bool, size)
	for _, u := range set {
		taken[u.Form] = true
	}
	for _, u := range said {
		if len(set) < size && !u.Silent() && !taken[u.Form] {
			taken[u.Form] = true
			set = append(set, u)
		}
	}
	return set
}

// oneFormEach returns an utterance for each meaning of a language, drawn by weight from those that have it.
func oneFormEach(listing *language.Listing, seed uint64) []*language.Utterance {
	var set []*language.Utterance
	taken := map[language.Phrase]bool{}
	for _, i := range weightedOrder(listing.Weights, random.New(seed)) {
		u := listing.Utterances[i]
		if !taken[u.Meaning] {
			taken[u.Meaning] = true
			set = append(set, u)
		}
	}
	return set
}

// Meanings lists all that agents can speak for: those of the space or, without one, of a source that
// can be listed.
func (r *Rules) Meanings() []language.Phrase {
	if len(r.Space) > 0 {
		return r.Space
	}
	var meanings []language.Phrase
	for _, u := range r.Founders.Source.List().Utterances {
		meanings = append(meanings, u.Meaning)
	}
	distinct, _ := learners.Distinct(meanings)
	return distinct
}
