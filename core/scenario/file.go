// Package scenario reads scenario files. It applies overrides, expands the sweep, and checks every
// value against the schemas of the file and its plugins, keeping the line of each for messages.
package scenario

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"patois/learners/language"
)

// A File is a scenario as written, not yet checked. Its methods return changed copies.
type File struct {
	Folder Folder
	// Path is the file's name in messages.
	Path string
	// ForFit says that it is to be planned as a fit to its observed chains, and not as a simulation.
	ForFit bool
	root   *node
}

// maxFileSize is far below the limit on other files, as YAML takes much memory.
const maxFileSize = 16 << 20

// Read parses the scenario file of that name in a folder.
func Read(folder Folder, name string) (File, error) {
	data, err := folder.Read(name)
	if err != nil {
		return File{}, err
	}
	return Parse(folder, folder.Path(name), data)
}

// Parse reads the text of a scenario whose files are in a folder. Its messages call it path.
func Parse(folder Folder, path string, data []byte) (File, error) {
	f := File{Folder: folder, Path: path}
	if len(data) > maxFileSize {
		return f, origin{file: f.Path}.blame("past the limit of %d MiB for a scenario", maxFileSize>>20)
	}
	text, err := language.Text(f.Path, data)
	if err != nil {
		return f, err
	}
	f.root, err = parse(f.Path, text, true)
	if err != nil {
		return f, err
	}
	if f.root.kind != yaml.MappingNode {
		return f, f.root.blame("not a scenario, which has keys such as founders and learners")
	}
	if f.root.child("name") == nil {
		f.root = f.root.with([]string{"name"}, f.root.scalar(defaultName(f.Path)))
	}
	return f, nil
}

// Text returns the value at a dotted key as it was typed, or "" if it was not.
func (f File) Text(key string) string { return f.root.at(stepsOf(key)).String() }

func defaultName(file string) string {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	whole, err := filepath.Abs(file)
	if err == nil && name == "scenario" {
		return filepath.Base(filepath.Dir(whole))
	}
	return name
}

func (o origin) scalar(text string) *node {
	return &node{origin: o, kind: yaml.ScalarNode, text: text, quoted: true}
}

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
	if swept, ok := strings.CutPrefix(key, "sweep."); ok {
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
