package plan

import (
	"fmt"
	"slices"

	"patois/agents"
	"patois/learners/language"
)

func (p *planner) note(subject string, texts ...string) {
	for _, text := range texts {
		note := subject + ": " + text
		if !slices.Contains(p.Notes, note) {
			p.Notes = append(p.Notes, note)
		}
	}
}

// addNotes lists what a reader of the results must know.
func (p *planner) addNotes() {
	p.noteGrammars()
	for _, c := range p.Conditions {
		p.note(c.Learner, c.Meter.Notices...)
		p.noteKinds(c)
		p.noteUnchanging(c)
	}
	for _, e := range p.Experiments {
		p.noteUnheard(e)
		p.noteItemsWithoutMeanings(e)
		p.noteFoldedItems(e)
	}
	p.noteIdleSettings()
}

func (p *planner) noteKinds(c Condition) {
	for i, kind := range c.Kinds {
		if len(c.Kinds) == 1 { // one learner under two names has one experiment, with the first name
			kind.Label = c.Learner
		}
		p.note(kind.Label, kind.Notes...)
		if kind.Inexact {
			p.note(kind.Label, "it is inexact, so the same seed would not give these numbers again")
		}
		talksUnchanged := func(period *agents.Period) bool { return period.Updates != nil && !period.Updates[i] }
		if c.Rules.Resides(i) && c.Rules.Ever(talksUnchanged) {
			p.note(kind.Label, "it cannot update, so it does not change while it talks")
		}
		for _, probe := range c.Probes {
			if c.Rules.Resides(i) && !probe.Task.Fits(kind.Info) {
				p.note(kind.Label, "it cannot take the probe "+probe.Name+", whose columns leave its agents out")
			}
		}
	}
}

// noteUnchanging is for one who closed a group, and forgot to let it learn from its talk.
func (p *planner) noteUnchanging(c Condition) {
	rules := c.Rules
	mayChange := rules.Replace > 0 || rules.Updates != nil || len(rules.Schedule) > 0
	if c.Generations > 0 && !mayChange {
		p.note("population.replace", "nobody is born and nobody learns from talk, so no agent ever changes; "+
			"did you mean to set population.learn_while_talking?")
	}
}

func (p *planner) noteUnheard(e *Experiment) {
	founders := e.Rules.Founders
	testsUnheard := e.Columns.Has("generalisation") || e.Columns.Has("perplexity")
	switch {
	case !testsUnheard || founders.Holdout > 0:
	case founders.HeldOut != nil:
		p.note("founders.test", "every replicate is tested on the same sentences, so intervals and clear "+
			"differences hold for those sentences, and do not allow for the luck of their choice")
	case founders.Whole:
		p.note("founders", "they hear the whole corpus, so their generalisation and perplexity are those of "+
			"an extra pupil that hears nine tenths of it")
	}
}

// noteFoldedItems counts the items with a word that is rare in the whole corpus. A holdout can only add to them.
func (p *planner) noteFoldedItems(e *Experiment) {
	if e.Rules.Founders.MinCount <= 1 {
		return
	}
	common := e.Kinds[0].Setup.Tokens
	isRare := func(token string) bool {
		_, found := slices.BinarySearch(common, token)
		return !found
	}
	for _, probe := range e.Probes {
		items := probe.Task.Items()
		folded := 0
		for _, item := range items {
			if slices.ContainsFunc(language.FormTokens(item), isRare) {
				folded++
			}
		}
		if folded > 0 {
			p.note("probes."+probe.Name, fmt.Sprintf("%d of its %d items have a word that founders.min_count folds "+
				"into %s, so agents cannot tell it from any other rare or new word", folded, len(items), language.Rare))
		}
	}
}

func (p *planner) noteItemsWithoutMeanings(e *Experiment) {
	if len(e.Kinds[0].Setup.MeaningTokens) == 0 {
		return
	}
	for _, probe := range e.Probes {
		if !hasMeaning(probe.Task.Items()[0][0]) {
			p.note("probes."+probe.Name, "its items have no meanings, though agents learn only forms with meanings")
		}
	}
}
