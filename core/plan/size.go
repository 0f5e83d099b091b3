package plan

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"patois/agents"
	"patois/core/scenario"
	"patois/learners/language"
)

// These bound what legal values come to together. They hold on any machine, so a scenario that is
// meant for a cluster can be checked anywhere.
const (
	// maxText is the bytes of text that one agent may hear, and that a generation's measures may
	// sample. It is about the most that one call to a plugin can carry.
	maxText = 2e9
	// maxStored is the bytes of the numbers that all runs record.
	maxStored = 1e12
	// maxEvents counts the births, the sentences heard and the interactions of all runs.
	maxEvents = 1e16
)

// checkSize refuses a scenario that is too large for any machine.
func (p *planner) checkSize() error {
	var faults []error
	var stored, events float64
	counted := map[*Experiment]bool{}
	for _, c := range p.Conditions {
		if counted[c.Experiment] {
			continue
		}
		counted[c.Experiment] = true
		faults = append(faults, c.checkText(c.Point))
		stored += float64(p.Replicates) * c.storedBytes()
		events += float64(p.Replicates) * c.events()
	}
	first := p.Points[0]
	runs := humanize.Comma(int64(p.Runs()))
	if stored > maxStored {
		faults = append(faults, first.Blame("generations",
			"the runs, %s in all, would store about %s, past the limit of %s; raise record_every, or run fewer",
			runs, formatBytes(stored), formatBytes(maxStored)))
	}
	if events > maxEvents {
		faults = append(faults, first.Blame("generations",
			"the runs, %s in all, would have about %.1e births, sentences and interactions, past the limit of %.0e",
			runs, events, float64(maxEvents)))
	}
	return errors.Join(faults...)
}

// storedBytes estimates what one run records.
func (e *Experiment) storedBytes() float64 {
	const bytesPerNumber = 8
	rows := 1 + e.Generations/e.RecordEvery
	return float64(rows) * float64(1+len(e.Columns)) * bytesPerNumber
}

// events counts the births, the sentences heard and the interactions of one run.
func (e *Experiment) events() float64 {
	rules := e.Rules
	events := float64(rules.Size) * float64(1+rules.Founders.Sentences)
	eachChild := float64(1 + rules.MostSentences())
	end := e.Generations + 1
	for _, period := range slices.Backward(rules.Periods()) {
		generations := float64(max(0, end-period.From))
		events += generations * float64(period.Replace) * eachChild
		if period.Converses() {
			events += generations * float64(period.Size) * float64(period.Interactions)
		}
		end = min(end, period.From)
	}
	return events
}

// checkText refuses sentences that are too many for their length. Agents are taken to say sentences
// as long as those of the founders' source.
func (e *Experiment) checkText(point scenario.Point) error {
	type amount struct {
		key       string
		sentences int
	}
	amounts := []amount{{"measure_samples", e.Meter.Agents * e.Meter.Samples}}
	if e.Generations > 0 || point.Founders.Sentences == nil && !e.Rules.Founders.Whole {
		amounts = append(amounts, amount{"transmission.sentences", e.Rules.MostSentences()})
	}
	if point.Founders.Sentences != nil {
		amounts = append(amounts, amount{"founders.sentences", e.Rules.Founders.Sentences})
	}
	for _, a := range amounts {
		text := textOf(e.Rules.Founders.Source, a.sentences)
		if text > maxText {
			return point.Blame(a.key, "%s sentences like the founders' are about %s of text at once, "+
				"past the limit of %s", humanize.Comma(int64(a.sentences)), formatBytes(text), formatBytes(maxText))
		}
	}
	return nil
}

// textOf estimates the bytes of some sentences of a source. It is 0 if they are too few to matter, or
// the source gives none.
func textOf(source language.Source, sentences int) float64 {
	const few, sampleSize = 10_000, 200
	if source == nil || sentences <= few {
		return 0
	}
	sample, _ := language.Draw(source, sampleSize, 0) // a run reports a source that fails
	bytes := 0
	for _, u := range sample {
		bytes += len(u.Form) + len(u.Meaning)
	}
	return float64(bytes) / sampleSize * float64(sentences)
}

// CheckMemory returns an error if one run certainly needs more memory than this machine has, whatever
// its learner.
func (e *Experiment) CheckMemory() error {
	usable := float64(e.Kinds[0].Spec.Limits.TotalMemory)
	needed := e.leastMemory()
	if usable == 0 || needed <= usable {
		return nil
	}
	key := "founders.sentences"
	if e.transcriptBytes() > needed/2 {
		key = "population.interactions"
	}
	return fmt.Errorf("one run needs at least %s of memory, and this machine allows %s: "+
		"lower %s or population.size, or run it on a larger machine",
		formatBytes(needed), formatBytes(usable), key)
}

// leastMemory counts the places of a population, any transcripts, and one founder's input on its way to the plugin.
// Its sizes are well below those that runs were seen to take.
func (e *Experiment) leastMemory() float64 {
	const bytesPerPlace, bytesPerSentence, copiesOfText = 40, 150, 5
	bytes := bytesPerPlace*float64(e.Rules.MostAgents()) + e.transcriptBytes()
	if makesEachSentence(e.Rules) {
		founders := e.Rules.Founders
		bytes += bytesPerSentence * float64(founders.Sentences)
		bytes += copiesOfText * textOf(founders.Source, founders.Sentences)
	}
	return bytes
}

// transcriptBytes counts the transcripts of two generations, if children learn from them.
func (e *Experiment) transcriptBytes() float64 {
	const bytesPerExchange = 16
	if !e.Rules.FromTranscript {
		return 0
	}
	return bytesPerExchange * float64(e.Rules.Size) * float64(e.Rules.Interactions)
}

// makesEachSentence reports whether the founders' sentences are all made anew, and share no memory.
func makesEachSentence(rules *agents.Rules) bool {
	source := rules.Founders.Source
	_, isCorpus := source.(*language.Corpus) // it is slow to list
	return source != nil && !isCorpus && len(rules.Space) == 0 && source.List() == nil
}

func formatBytes(bytes float64) string { return humanize.SIWithDigits(bytes, 1, "B") }
