package scenario

import (
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"patois/learners/language"
)

// This file has the changes that a command makes to a scenario, without editing its file.

// Set applies an override, KEY=VALUE, whose value is YAML. A key that is set is no longer swept, and
// one whose value is empty is removed.
func (f File) Set(override string) (File, error) {
	from := origin{file: "--set " + override}
	text, err := language.Text(from.file, []byte(override))
	if err != nil {
		return f, err
	}
	key, text, ok := strings.Cut(text, "=")
	key = strings.TrimSpace(key)
	if !ok || key == "" {
		return f, from.blame("write it as KEY=VALUE")
	}
	value, err := parse(from.file, text, false)
	if err != nil {
		return f, err
	}
	steps := f.root.pathOf(key)
	swept, ok := strings.CutPrefix(key, "sweep.")
	if ok {
		steps = []string{"sweep", swept}
	}
	f = f.unsweep(func(swept string) bool { return Within(swept, key) })
	holder := f.root.at(steps[:len(steps)-1])
	isGiven := holder.kind == yaml.MappingNode && holder.child(steps[len(steps)-1]) != nil
	if value.empty() && !isGiven {
		return f, from.blame("the scenario has no %s to remove", key)
	}
	f.root = f.root.set(steps, value)
	return f, nil
}

// Add gives the file a further learner, NAME=PLUGIN or NAME={plugin: PLUGIN, params: ...}, and
// returns that plugin too.
func (f File) Add(learner string) (added File, plugin string, err error) {
	from := origin{file: "--add " + learner}
	text, err := language.Text(from.file, []byte(learner))
	if err != nil {
		return f, "", err
	}
	name, text, _ := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	value, err := parse(from.file, text, false)
	if err != nil {
		return f, "", err
	}
	if name == "" || value.empty() {
		return f, "", from.blame("write it as NAME=PLUGIN")
	}
	if f.root.child("learners").child(name) != nil {
		return f, "", from.blame("the scenario already has a learner %s; give this one another name", name)
	}
	if value.kind == yaml.ScalarNode {
		value = (*node)(nil).with([]string{"plugin"}, value)
	}
	f.root = f.root.with([]string{"learners", name}, value)
	return f, value.at([]string{"plugin"}).text, nil
}

// Including returns the file with a learner of some plugin. Unless it has one, that gets the plugin's name.
func (f File) Including(plugin string) File {
	listed := f.root.at([]string{"learners"})
	usesIt := func(learner *node) bool { return learner.at([]string{"plugin"}).text == plugin }
	if listed.kind != yaml.MappingNode || slices.ContainsFunc(listed.children, usesIt) {
		return f
	}
	label := plugin
	for listed.child(label) != nil {
		label += "-floor"
	}
	f.root = f.root.with([]string{"learners", label, "plugin"}, listed.scalar(plugin))
	return f
}

// Pick keeps only the named learners. A name that the file lacks is that of a plugin, which gets
// its default parameters.
func (f File) Pick(names []string) File {
	from := origin{file: "--learners " + strings.Join(names, ",")}
	picked := &node{origin: from, kind: yaml.MappingNode}
	for _, name := range names {
		learner := f.root.child("learners").child(name)
		if learner == nil {
			learner = learner.with([]string{"plugin"}, from.scalar(name))
			name = strings.TrimSuffix(path.Base(name), path.Ext(name))
		}
		picked = picked.with([]string{name}, learner)
	}
	f.root = f.root.with([]string{"learners"}, picked)
	ofAnother := func(key string) bool {
		steps := stepsOf(key)
		return len(steps) > 1 && steps[0] == "learners" && !slices.Contains(picked.keys, steps[1])
	}
	return f.unsweep(ofAnother).dropGenes(ofAnother).unschedule(ofAnother)
}

// unsweep drops keys from the sweep, and from its listed combinations.
func (f File) unsweep(drop func(key string) bool) File {
	sweep := f.root.child("sweep")
	if sweep == nil || sweep.kind != yaml.MappingNode {
		return f
	}
	sweep = sweep.without(drop)
	listed := sweep.child(together)
	if listed != nil && listed.kind == yaml.SequenceNode && len(listed.children) > 0 {
		left := dropFromCombinations(listed, drop)
		if len(left.children) > 0 {
			sweep = sweep.with([]string{together}, left)
		} else {
			sweep = sweep.without(func(key string) bool { return key == together })
		}
	}
	f.root = f.root.with([]string{"sweep"}, sweep)
	return f
}

// dropFromCombinations drops keys from each of a list of combinations. It leaves out a combination
// that this makes empty, or equal to an earlier one that lost a key.
func dropFromCombinations(listed *node, drop func(key string) bool) *node {
	left := &node{origin: listed.origin, kind: listed.kind}
	seen := map[string]bool{}
	for _, combination := range listed.children {
		if slices.ContainsFunc(combination.keys, drop) {
			combination = combination.without(drop)
			if len(combination.keys) == 0 || seen[combination.String()] {
				continue
			}
			seen[combination.String()] = true
		}
		left.children = append(left.children, combination)
	}
	return left
}

// dropGenes leaves out each entry of evolve for whose key drop is true, and any sweep over it.
func (f File) dropGenes(drop func(key string) bool) File {
	evolve := f.root.child("evolve")
	if evolve == nil || evolve.kind != yaml.MappingNode {
		return f
	}
	isDropped := func(name string) bool { return drop(evolve.at([]string{name, "key"}).text) }
	f.root = f.root.with([]string{"evolve"}, evolve.without(isDropped))
	return f.unsweep(func(key string) bool {
		steps := stepsOf(key)
		return len(steps) > 1 && steps[0] == "evolve" && isDropped(steps[1])
	})
}

// unschedule leaves out, from each entry of the schedule and from the sweep, the changes of some keys.
func (f File) unschedule(drop func(key string) bool) File {
	schedule := f.root.at([]string{"schedule"})
	for i, generation := range schedule.keys {
		entry := schedule.children[i]
		if entry.kind != yaml.MappingNode {
			continue
		}
		kept := &node{origin: entry.origin, kind: yaml.MappingNode}
		for _, one := range settingsIn(entry, "") {
			if !drop(one.key) {
				kept.add(one.key, one.value)
			}
		}
		f.root = f.root.with([]string{"schedule", generation}, kept)
	}
	return f.unsweep(func(key string) bool { return drop(unscheduled(key)) })
}
