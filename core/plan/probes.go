package plan

import (
	"errors"
	"slices"

	"patois/agents/probe"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
	"patois/learners/language"
)

// readProbe reads the probe of that name at a point.
func (p *planner) readProbe(point scenario.Point, name string, founders founderSource) (probe.Probe, error) {
	settings := point.Probes[name]
	s := p.inputs.section(point, "probes."+name, fileHashes{})
	if slices.ContainsFunc(settings.Generations, func(g int) bool { return g > point.Generations }) {
		return probe.Probe{}, s.blame("generations", "the run ends at generation %d", point.Generations)
	}
	settings.Generations = nil // when it is taken changes no score
	read, err := once(s, []any{settings, point.Seed, founders.id}, func(s section) (probe.Probe, error) {
		return readTask(s, settings, founders)
	})
	read.Name = name
	read.Generations = point.Probes[name].Generations
	return read, err
}

// readTask returns a probe with its task, its attributes and its ID.
func readTask(s section, settings scenario.Probe, founders founderSource) (probe.Probe, error) {
	var read probe.Probe
	tasks := []string{"produce", "prefer", "accept", "predict", "score"}
	if err := s.oneOf(tasks...); err != nil {
		return read, err
	}
	flat := flatten(s.key, settings)
	s = s.below(s.given(tasks...)[0])
	corpusKeys := slices.Concat(layoutKeys, splittingKeys, []string{"alternate", "bad_corpus"})
	err := errors.Join(
		s.oneOf("corpus", "grammar"),
		s.onlyWith([]string{"corpus"}, corpusKeys...),
		s.onlyWith([]string{"grammar"}, "start", "items", "rival", "bad"),
	)
	if err != nil {
		return read, err
	}
	sourceOf := func(items scenario.Items) itemSource {
		items.Splitting = items.Or(founders.splitting)
		return itemSource{s, items}
	}
	switch {
	case settings.Produce != nil:
		produce := settings.Produce
		read, err = readProduce(sourceOf(produce.Items), produce.Rival, produce.Categories)
	case settings.Prefer != nil:
		prefer := settings.Prefer
		read, err = readPrefer(sourceOf(prefer.Items), prefer.Alternate, prefer.BadCorpus)
	case settings.Accept != nil:
		read, err = readAccept(sourceOf(settings.Accept.Items), settings.Accept.Bad)
	case settings.Predict != nil:
		predict := settings.Predict
		read, err = readPredict(sourceOf(predict.Items), predict.Words, predict.End, founders.setup.Tokens)
	default:
		read, err = readScore(sourceOf(*settings.Score))
	}
	if err != nil {
		return read, err
	}
	read.ID = record.Hash([]any{s.key, flat.withoutFiles(s.used).without(readingKeys(s.key)), s.used, read.Attributes})
	return read, checkItemMeanings(s, read.Task, founders.setup)
}

// checkItemMeanings refuses items with meanings that no agent could have learned.
func checkItemMeanings(s section, task probe.Task, setup learners.Setup) error {
	items := slices.Concat(task.Items()...)
	first := slices.IndexFunc(items, hasMeaning)
	if first < 0 || len(setup.MeaningTokens) > 0 || setup.State != "" {
		return nil
	}
	return s.blame("",
		"its items have meanings, as in %q, but the founders hear none; a corpus may have a column too many, "+
			"which a header or the key columns would set aside",
		items[first].Meaning)
}

func hasMeaning(u *language.Utterance) bool { return u.Meaning != "" }
