package study

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"patois/core/record"
	"patois/core/results"
	"patois/core/scenario"
	"patois/learners"
)

// readStored returns the scenario of a results folder, to be planned as it ran. It reads no input
// file but the folder's copies.
func (r *Runner) readStored(dir string) (input, *record.Manifest, error) {
	stored, err := results.ReadScenario(dir)
	if err != nil {
		return input{}, nil, err
	}
	stored.File.Folder.OnlyCopies = true
	stored.File.ForFit = stored.Manifest.Observed != nil
	return r.storedInput(stored), stored.Manifest, nil
}

func (r *Runner) storedInput(stored results.StoredScenario) input {
	launcher := &storedLauncher{runner: r, stored: stored}
	return input{file: stored.File, launch: launcher.launch, originals: stored.Originals}
}

// A storedLauncher starts the plugins of a results folder's scenario. The folder may be a
// stranger's, so it names each file to the user before it runs it.
type storedLauncher struct {
	runner *Runner
	stored results.StoredScenario
	// announced has the files that have been named.
	announced sync.Map
}

// launch prefers a plugin's original folder, as only that has the data files which the plugin may
// open for itself. It is a [learners.Launcher].
func (l *storedLauncher) launch(ctx context.Context, spec learners.Spec) (learners.Plugin, error) {
	folder := l.stored.File.Folder
	if spec.Dir != folder.Dir { // the user has added it
		return l.runner.Launch(ctx, spec)
	}
	folder.OnlyCopies = true
	copied, err := folder.Read(spec.Plugin)
	hasCopy := err == nil
	switch {
	case hasCopy:
		plugin, ok := l.startIfUnchanged(ctx, spec, copied)
		if ok {
			return plugin, nil
		}
		return l.start(ctx, spec, filepath.Join(folder.Dir, folder.Copies))
	case isFileIn(folder.Dir, spec.Plugin), filepath.Ext(spec.Plugin) == ".py":
		return l.start(ctx, spec, folder.Dir)
	}
	// It is built in, installed, or an executable, of which no copy is kept.
	return l.start(ctx, spec, cmp.Or(l.stored.Originals.Of(spec.Plugin), folder.Dir))
}

// startIfUnchanged starts a plugin in the original folder, if its file there equals the copy and it
// still has a fingerprint that the manifest lists.
func (l *storedLauncher) startIfUnchanged(
	ctx context.Context, spec learners.Spec, copied []byte,
) (learners.Plugin, bool) {
	dir := l.stored.Originals.Of(spec.Plugin)
	if dir == "" || !isFileIn(dir, spec.Plugin) {
		return nil, false
	}
	original, err := scenario.Folder{Dir: dir}.Read(spec.Plugin)
	if err != nil || !bytes.Equal(original, copied) {
		return nil, false
	}
	plugin, err := l.start(ctx, spec, dir)
	if err != nil {
		return nil, false
	}
	fingerprints := slices.Collect(maps.Values(l.stored.Manifest.Plugins))
	if !slices.Contains(fingerprints, plugin.Card().Fingerprint) {
		plugin.Close()
		return nil, false
	}
	return plugin, true
}

// start starts a plugin as if its scenario were in dir.
func (l *storedLauncher) start(ctx context.Context, spec learners.Spec, dir string) (learners.Plugin, error) {
	spec.Dir = dir
	if isFileIn(dir, spec.Plugin) {
		l.announce(dir, spec.Plugin)
	}
	return l.runner.Launch(ctx, spec)
}

func (l *storedLauncher) announce(dir, plugin string) {
	file := filepath.Join(dir, plugin)
	_, announced := l.announced.LoadOrStore(file, true)
	if announced {
		return
	}
	if dir == l.stored.Originals.Of(plugin) {
		l.runner.notify("Running the plugin %s, which the results folder names.", file)
	} else {
		l.runner.notify("Running the plugin %s, from inside the results folder.", file)
	}
}

// filesToKeep returns what a results folder needs to stand alone: the input files and the source of
// the Python plugins, by the names that they have in the scenario's folder.
func (s *Study) filesToKeep() (map[string][]byte, error) {
	files := maps.Clone(s.Files)
	kept := map[string]bool{}
	for _, u := range usesOf(s.Plan) {
		plugin := u.Spec.Plugin
		if kept[plugin] {
			continue
		}
		kept[plugin] = true
		for _, name := range u.Sources {
			source, err := s.Folder.Holding(plugin).Read(name)
			if err != nil {
				return nil, err
			}
			other, taken := files[name]
			if taken && !bytes.Equal(other, source) {
				const twoFiles = "%s uses a file %s, and the scenario another of that name; rename one"
				return nil, BadInput(fmt.Errorf(twoFiles, plugin, name))
			}
			files[name] = source
		}
	}
	return files, nil
}
