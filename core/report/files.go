package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/sync/errgroup"

	"patois/core/results"
)

// The files of a report, besides its page.
const (
	figuresFolder   = "figures"
	rankingFile     = "ranking"
	differencesFile = "differences.csv"
	// ledgerFile has a line for each file that a report wrote: a checksum, a colon and its path.
	ledgerFile = ".report-files"
)

func ledgerLine(name string, data []byte) string {
	return fmt.Sprintf("%08x:%s", crc32.ChecksumIEEE(data), name)
}

// replaceFiles puts a report's files in the place of the last report's. Any file that no report
// wrote, or that has been edited since, is the user's, and is neither replaced nor removed.
func replaceFiles(dir string, files map[string][]byte) error {
	ledger := filepath.Join(dir, ledgerFile)
	before, _ := os.ReadFile(ledger) // with none, no file is ours
	ours, names := strings.Fields(string(before)), slices.Sorted(maps.Keys(files))
	var lines []string
	for _, name := range names {
		lines = append(lines, ledgerLine(name, files[name]))
	}
	changed := !slices.Equal(lines, ours)
	// The ledger lists both reports until the new one is whole, in case this process is killed.
	if changed {
		if err := write(ledger, []byte(strings.Join(slices.Concat(lines, ours), "\n"))); err != nil {
			return err
		}
	}

	var writing errgroup.Group
	writing.SetLimit(16) // each waits for the disk
	var kept []string
	for _, name := range names {
		path := filepath.Join(dir, name)
		switch old, err := os.ReadFile(path); {
		case bytes.Equal(old, files[name]):
		case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || slices.Contains(ours, ledgerLine(name, old)):
			writing.Go(func() error { return write(path, files[name]) })
		default:
			kept = append(kept, name)
		}
	}
	err := writing.Wait()
	for _, line := range ours {
		if _, name, _ := strings.Cut(line, ":"); files[name] == nil && filepath.IsLocal(name) {
			if old, unread := os.ReadFile(filepath.Join(dir, name)); unread == nil && line == ledgerLine(name, old) {
				err = cmp.Or(err, os.Remove(filepath.Join(dir, name)))
			}
		}
	}
	if err == nil && changed && len(ours) > 0 {
		err = write(ledger, []byte(strings.Join(lines, "\n")))
	}
	if len(kept) > 3 {
		kept = append(kept[:2], Plural(len(kept)-2, "other file"))
	}
	if kept != nil {
		err = errors.Join(err, fmt.Errorf("not replaced, as edited or not written by a report: %s; move what you want to keep out of %s, delete the rest, and run patois report", english.WordSeries(kept, "and"), dir))
	}
	return err
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return results.WriteFile(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
