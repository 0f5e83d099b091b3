package report

import (
	"bytes"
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

	"patois/core/results"
)

// The files of a report, besides its page.
const (
	figuresFolder   = "figures"
	rankingFile     = "ranking"
	differencesFile = "differences.csv"
	// ledgerFile has a line for each file that a report wrote: a checksum, a space and its path.
	ledgerFile = ".report-files"
)

func ledgerLine(name string, data []byte) string {
	return fmt.Sprintf("%08x %s", crc32.ChecksumIEEE(data), name)
}

// replaceFiles puts a report's files in the place of the last report's. Any file that no report
// wrote, or that has been edited since, is the user's, and is neither replaced nor removed.
func replaceFiles(dir string, files map[string][]byte) (faults []error) {
	write := func(name string, data []byte) {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = results.WriteFile(path, func(w io.Writer) error {
				_, err := w.Write(data)
				return err
			})
		}
		if err != nil && len(faults) < 3 {
			faults = append(faults, err)
		}
	}
	ledger, _ := os.ReadFile(filepath.Join(dir, ledgerFile)) // with none, no file is ours
	ours, names := strings.Split(string(ledger), "\n"), slices.Sorted(maps.Keys(files))
	var lines []string
	for _, name := range names {
		lines = append(lines, ledgerLine(name, files[name]))
	}
	// The ledger lists both reports until the new one is whole, in case this process is killed.
	if write(ledgerFile, []byte(strings.Join(slices.Concat(lines, ours), "\n"))); faults != nil {
		return faults
	}

	for _, name := range names {
		switch old, err := os.ReadFile(filepath.Join(dir, name)); {
		case bytes.Equal(old, files[name]):
		case errors.Is(err, fs.ErrNotExist) || slices.Contains(ours, ledgerLine(name, old)):
			write(name, files[name])
		default:
			faults = append(faults, fmt.Errorf("%s is not as a report left it, so it was not replaced; move it, and run patois report", filepath.Join(dir, name)))
		}
	}
	for _, line := range ours {
		if _, name, _ := strings.Cut(line, " "); files[name] == nil && filepath.IsLocal(name) {
			if old, err := os.ReadFile(filepath.Join(dir, name)); err == nil && line == ledgerLine(name, old) {
				_ = os.Remove(filepath.Join(dir, name)) // it stays in the ledger if anything else failed too
			}
		}
	}
	if faults == nil && len(ledger) > 0 {
		write(ledgerFile, []byte(strings.Join(lines, "\n")))
	}
	return faults
}
