package plan

import (
	"context"
	"errors"
	"slices"

	"patois/agents/measure"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
)

// A Kind is a learner, with the means to open it.
type Kind struct {
	measure.Kind
	Spec        learners.Spec
	Setup       learners.Setup
	Concurrent  bool
	Fingerprint string
	// Sources are the plugin's own files, as in [learners.Card].
	Sources []string
	// Mutants are the setups with which a plugin is tried, besides Setup. Each has another value of one
	// parameter that evolves.
	Mutants []learners.Setup

	// params has those that are not at their default, and files those that they name.
	params map[string]any
	files  fileHashes
	// foundersTokens are what its founders say, if they have no source.
	foundersTokens []string
}

func (p *planner) spec(plugin string) learners.Spec {
	spec := learners.Spec{Plugin: plugin, Limits: p.limits}
	folder := p.inputs.folder.Holding(plugin)
	if folder.Shipped == nil {
		spec.Dir = folder.Dir
	}
	return spec
}

func (p *planner) card(ctx context.Context, plugin string) (learners.Card, error) {
	if card, ok := p.cards[plugin]; ok {
		return card, nil
	}
	process, err := p.plugins.Acquire(ctx, p.spec(plugin))
	if err != nil {
		return learners.Card{}, err
	}
	defer process.Release(true)
	p.cards[plugin] = process.Card()
	return p.cards[plugin], nil
}

// openKind reads a learner's settings at a point, and sees that it can open and make the founders of some groups.
func (p *planner) openKind(
	ctx context.Context, shared *sharedSettings, point scenario.Point, label string, groups []int,
) (Kind, error) {
	key := "learners." + label
	learner := point.Learners[label]
	card := p.cards[learner.Plugin]
	kind := Kind{
		Kind:        measure.Kind{Label: label, Info: card.Info, BuiltIn: card.BuiltIn},
		Spec:        p.spec(learner.Plugin),
		Setup:       shared.founders.setup,
		Concurrent:  card.Concurrent,
		Fingerprint: card.Fingerprint,
		Sources:     card.Sources,
		params:      p.ChangedParams(point, label),
	}
	kind.Setup.Params = record.MustMarshal(learner.Params)
	if err := readLimits(point, key+".limits", learner.Limits, &kind.Spec.Limits); err != nil {
		return kind, err
	}
	if len(kind.Setup.MeaningTokens) > 0 && !card.Can(learners.Meanings) {
		return kind, point.Blame(key+".plugin", "%s does not take meanings, and this scenario has them", learner.Plugin)
	}
	if shared.rules.Founders.Restored() && !card.Can(learners.Restore) {
		return kind, point.Blame(key+".plugin", "%s cannot restore a speaker from founders.state", learner.Plugin)
	}
	if err := p.readParamFiles(point, &kind); err != nil {
		return kind, err
	}
	kind.ID = record.Hash([]any{kind.Fingerprint, kind.params, kind.files})

	id := record.Hash([]any{kind.ID, shared.founders.id, groups})
	opened, known := p.openings[id]
	if !known {
		opened = p.open(ctx, kind, &shared.rules, groups)
		p.openings[id] = opened
	}
	kind.Traits = opened.traits
	kind.Info = kind.Without(opened.traits.Lacks...)
	kind.foundersTokens = opened.foundersTokens
	return kind, blameOpening(shared.point, point, label, opened)
}

// readParamFiles gives a kind the files that its parameters name.
func (p *planner) readParamFiles(point scenario.Point, kind *Kind) error {
	kind.Setup.Files = map[string][]byte{}
	kind.files = fileHashes{}
	for _, file := range p.Scenario.Files(point, kind.Label) {
		data, err := p.inputs.read(point, file.Key, file.Name)
		if err != nil {
			return err
		}
		kind.Setup.Files[file.Name] = data
		kind.files[scenario.CleanName(file.Name)] = p.inputs.paramFileHash(file.Name)
	}
	return nil
}

// A PluginFailure is the fault of a plugin that broke as it was opened, and did not just refuse its settings.
type PluginFailure struct{ error }

func (f PluginFailure) Unwrap() error { return f.error }

// blameOpening puts a learner's refusal on the line that caused it. point is whole, or a mutant of it.
func blameOpening(whole, point scenario.Point, label string, opened opening) error {
	err := opened.err
	refusal, isRefusal := errors.AsType[*learners.ParamError](err)
	switch {
	case err == nil:
		return nil
	case isRefusal && refusal.Param != "":
		return point.Blame("learners."+label+".params."+refusal.Param, "%s", refusal.Reason)
	case opened.restoring:
		group := whole.Parts()[opened.group]
		return group.Blame("founders.state", "%s cannot start from it: %v", label, err)
	case isRefusal:
		return point.Blame("learners."+label, "%v", err)
	}
	return PluginFailure{point.Blame("learners."+label, "%v", err)}
}

// Exact reports whether the same seed always gives the same runs.
func (e *Experiment) Exact() bool {
	return !slices.ContainsFunc(e.Kinds, func(kind Kind) bool { return kind.Inexact })
}
