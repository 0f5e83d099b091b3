package results

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"patois/core/plan"
)

// A Conflict says why a folder cannot take a plan's results.
type Conflict struct{ Dir, Reason string }

func (c *Conflict) Error() string {
	return fmt.Sprintf("%s %s; nothing was changed, so give another folder", c.Dir, c.Reason)
}

// Claim makes a folder hold a plan's results, and returns its path. It keeps the runs that are
// there, and returns a [Conflict] if the plan no longer means them all. An empty dir means
// results/NAME or, on a conflict, NAME-2 and so on.
func Claim(dir string, p *plan.Plan, made Provenance) (string, error) {
	if dir != "" {
		return dir, claim(dir, p, made)
	}
	first := filepath.Join("results", folderName(p.Name))
	for n := 1; ; n++ {
		if dir = first; n > 1 {
			dir += "-" + strconv.Itoa(n)
		}
		if err := claim(dir, p, made); !errors.As(err, new(*Conflict)) {
			return dir, err
		}
	}
}

func folderName(name string) string {
	const longest = 60
	safe := []rune(strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Letter, unicode.Mark, unicode.Number) || strings.ContainsRune("-_. ", c) {
			return c
		}
		return '-'
	}, name))
	if name = strings.Trim(string(safe[:min(len(safe), longest)]), "-. "); name == "" {
		return "scenario"
	}
	return name
}

func claim(dir string, p *plan.Plan, made Provenance) error {
	if err := checkFits(dir, p); err != nil {
		return err
	}
	resolved, err := p.Resolved()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(dir, runsFolder), 0o777); err != nil {
		return fmt.Errorf("cannot make the results folder: %w", err)
	}
	manifest, err := newManifest(dir, p, made)
	if err != nil {
		return err
	}
	if err := writeJSON(filepath.Join(dir, ManifestFile), manifest); err != nil {
		return err
	}
	return WriteFile(filepath.Join(dir, ScenarioFile), func(w io.Writer) error {
		_, err := w.Write(resolved)
		return err
	})
}

func checkFits(dir string, p *plan.Plan) error {
	// The manifest is written first, so look for it last: another process may be claiming the folder.
	foreign := slices.DeleteFunc([]string{ScenarioFile, GenerationsFile, SummaryFile, CurvesFile, ReportFile}, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err != nil
	})
	old, err := readManifest(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(foreign) > 0:
		return &Conflict{dir, "has a " + foreign[0] + " that is not among stored results"}
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case errors.As(err, new(*fs.PathError)):
		return fmt.Errorf("cannot use the results folder: %w", err)
	case err != nil:
		return &Conflict{dir, "cannot be read: " + err.Error()}
	}
	x, err := readIndex(dir)
	if err != nil {
		return err
	}
	if reason := old.lostBy(p, x, dir); reason != "" {
		return &Conflict{dir, "holds runs that the scenario no longer means: " + reason}
	}
	return nil
}

// lostBy says which of the manifest's runs a plan would leave out, counting those that are done,
// checkpointed or being computed, and those whose journals are gone but whose table is not.
func (m *Manifest) lostBy(p *plan.Plan, x *index, dir string) string {
	planned := map[string]bool{}
	for _, e := range p.Experiments {
		planned[e.Key] = true
	}
	_, err := os.Stat(filepath.Join(dir, GenerationsFile))
	all := x.inUse(dir) || err == nil && len(x.journals) == 0
	for _, c := range m.Conditions {
		last := x.lastDone(c.Key)
		if all {
			last = m.Replicates - 1
		}
		begun := slices.ContainsFunc(x.others, func(name string) bool { return strings.HasPrefix(name, c.Key) })
		if !planned[c.Key] && (last >= 0 || begun) {
			return "for " + c.Learner + ", " + c.Difference(p)
		}
		if last >= p.Replicates {
			return fmt.Sprintf("replicates was %d and is now %d", m.Replicates, p.Replicates)
		}
	}
	return ""
}

// Covers reports whether the manifest has all of a plan's runs, as it does unless another process
// has claimed the folder since.
func (m *Manifest) Covers(p *plan.Plan) bool {
	return m.Replicates >= p.Replicates && !slices.ContainsFunc(p.Experiments, func(e *plan.Experiment) bool { return m.Experiments[e.Key] == nil })
}
