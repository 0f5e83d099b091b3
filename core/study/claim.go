package study

import (
	"cmp"
	"context"
	"errors"

	"patois/core/record"
	"patois/core/results"
)

// claim makes a folder hold the study and copies of its files: options.Out, or else the first of
// results/NAME, NAME-2 and so on that can. It returns that folder, and says why if it is not the usual one.
func (s *Study) claim(ctx context.Context, options Options) (string, error) {
	const mostShown = 3
	c, err := s.newClaim()
	if err != nil {
		return "", err
	}
	c.onSlurm = options.Slurm != nil
	dir := cmp.Or(options.Out, options.defaultFolder(s.Name, 1))
	for {
		err = c.take(ctx, dir)
		conflict, isConflict := errors.AsType[*results.Conflict](err)
		if !isConflict {
			break
		}
		if options.Out != "" {
			return "", BadInput(err)
		}
		c.passed = append(c.passed, conflict)
		dir = options.defaultFolder(s.Name, len(c.passed)+1)
	}
	if err != nil {
		return "", err
	}
	for _, conflict := range c.passed[max(0, len(c.passed)-mostShown):] {
		s.runner.notify("%s %s.", conflict.Dir, conflict.Reason)
	}
	if len(c.passed) > 0 {
		s.runner.notify("These results go to %s.", dir)
	}
	return dir, results.KeepCopies(dir, c.files)
}

// A claim is a study's search for its folder.
type claim struct {
	*Study
	manifest *record.Manifest
	resolved []byte
	files    map[string][]byte
	onSlurm  bool
	// passed has the folders that could not take the study, and stale the paths of those whose runs
	// the plugins would no longer give.
	passed []*results.Conflict
	stale  map[string]bool
}

func (s *Study) newClaim() (*claim, error) {
	resolved, err := s.Resolved()
	if err != nil {
		return nil, err
	}
	files, err := s.filesToKeep()
	if err != nil {
		return nil, err
	}
	manifest := s.Manifest()
	if s.originals.Scenario != "" {
		manifest.Source = s.originals.Scenario
		manifest.Shipped = false
	}
	for plugin, folder := range s.originals.Added {
		manifest.Added[plugin] = cmp.Or(manifest.Added[plugin], folder)
	}
	manifest.Provenance = s.runner.Provenance
	return &claim{Study: s, manifest: manifest, resolved: resolved, files: files, stale: map[string]bool{}}, nil
}

// take claims one folder, or returns a conflict. It writes nothing until the plugins have been tried.
func (c *claim) take(ctx context.Context, dir string) error {
	hasResults, err := results.CheckFits(dir, c.manifest)
	if err != nil {
		return err
	}
	var stored *results.Folder
	if hasResults && len(outsidePlugins(c.Plan)) > 0 {
		stored, err = results.Open(dir)
		if err != nil {
			return err
		}
		defer stored.Close()
		if err := c.checkFresh(ctx, stored); err != nil {
			return err
		}
	}
	c.manifest.Behaviours, err = c.tryRules(ctx, stored)
	if err != nil {
		return err
	}

	var sources []*results.Folder
	for _, folder := range results.OpenWithSpeakers(c.passed, c.manifest) {
		defer folder.Close()
		if c.stale[folder.Dir] {
			continue
		}
		err := c.checkFresh(ctx, folder)
		if err == nil {
			sources = append(sources, folder)
		}
	}
	return results.Claim(dir, c.manifest, c.resolved, sources...)
}

// checkFresh returns a conflict if the plugins would no longer give a folder's runs.
func (c *claim) checkFresh(ctx context.Context, folder *results.Folder) error {
	reason, err := c.whyStale(ctx, folder, c.onSlurm)
	if err != nil || reason == "" {
		return err
	}
	c.stale[folder.Dir] = true
	conflict := &results.Conflict{Dir: folder.Dir, Reason: "holds runs that its plugin would no longer give: " + reason}
	if !results.HasJobs(folder.Dir) {
		return conflict
	}
	// Moving on would submit every run again, beside a job that may be healthy.
	return BadInput(errors.New(conflict.Error() + "\nA Slurm job may still be adding to it. " +
		"If only this machine differs from the compute nodes, give the command on one of those."))
}
