package plan

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"patois/agents"
	"patois/core/record"
	"patois/learners/language"
	"patois/learners/language/datafile"
)

// readObservedFounders gives some shared settings the people's chains, and founders who hear their first
// generations. Learners are told the tokens of all the data, which are those of the experiment.
func (p *planner) readObservedFounders(shared *sharedSettings) error {
	point := shared.point
	if len(point.Order("founders")) > 0 || len(point.Groups) > 0 {
		return point.Blame("observed",
			"the founders hear the first generation of each chain, so leave out founders and population.groups")
	}
	if point.Observed.Children != nil && !p.ForFit {
		p.note("observed.children", "it has an effect only in patois fit")
	}
	s := p.inputs.section(point, "observed", shared.files)
	chains, badChains := once(s, []any{point.Observed}, readChains)
	space, badSpace := readSpace(p.inputs.section(point, "meanings", shared.files))
	if err := errors.Join(badChains, badSpace); err != nil {
		return err
	}
	source := &shared.founders
	source.origin = record.FromCorpus
	source.source = chains.whole
	source.setup.Meanings = space
	source.splitting = point.Observed.Splitting
	source.id = record.Hash([]any{shared.files, point.Meanings, source.splitting})
	shared.chains = chains.list
	founders := agents.Founders{Source: chains.whole, Whole: true}
	for _, chain := range chains.list {
		founders.Starts = append(founders.Starts, &language.Corpus{Utterances: chain.Generations[0]})
		founders.Sentences = max(founders.Sentences, len(chain.Generations[0]))
	}
	shared.rules.Founders = founders
	return errors.Join(checkWithinSpace(s, "corpus", chains.whole, space), source.listTokens(s))
}

// observedChains are those of a section, with all their items as one corpus.
type observedChains struct {
	list  []language.Chain
	whole *language.Corpus
}

func readChains(s section) (observedChains, error) {
	settings := s.point.Observed
	tables, err := s.tables("corpus", settings.CorpusKeys, datafile.ChainsLayout)
	if err != nil {
		return observedChains{}, err
	}
	chains, err := datafile.ChainsOf(tables, settings.Resolve())
	if err != nil {
		return observedChains{}, err
	}
	whole := &language.Corpus{}
	longest := 0
	for _, chain := range chains {
		whole.Utterances = append(whole.Utterances, slices.Concat(chain.Generations...)...)
		longest = max(longest, len(chain.Generations))
	}
	s.used["observed.corpus"] = record.Hash(storedChains(chains))
	contents := fmt.Sprintf("%s of up to %d generations, with %s: %d, and a vocabulary of %d",
		english.Plural(len(chains), "chain", ""), longest, contentOf(whole), len(whole.Utterances), len(whole.Tokens()))
	s.describe(settings.Corpus, tables, contents, quote(whole.Utterances[0]))
	return observedChains{chains, whole}, s.checkOptions(settings.Options(), tables)
}

// storedChains returns chains as a manifest has them.
func storedChains(chains []language.Chain) []record.Chain {
	stored := make([]record.Chain, len(chains))
	for i, chain := range chains {
		stored[i] = record.Chain{Name: chain.Name, First: chain.First}
		for _, items := range chain.Generations {
			var production record.Production
			for _, u := range items {
				production.Forms = append(production.Forms, string(u.Form))
				if hasMeaning(u) {
					production.Meanings = append(production.Meanings, string(u.Meaning))
				}
			}
			stored[i].Generations = append(stored[i].Generations, production)
		}
	}
	return stored
}
