package report

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"

	"patois/core/results"
)

// tableNames are patterns for the tables of a run, a fit or a profile.
var tableNames = []string{
	results.GenerationsFile, results.ParquetFile, results.CurvesFile, results.SummaryFile,
	rankingFile, differencesFile, "ranking-*.csv", "differences-*.csv",
	fitFile, coursesFile, easeFile, ProfileFile,
}

// IsTableName reports whether Patois may itself write a table of that name, in any letter case.
func IsTableName(name string) bool {
	return slices.ContainsFunc(tableNames, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, strings.ToLower(name)) // the patterns are well formed
		return matches
	})
}

// listFile has a line for each file that a report wrote: a checksum, a colon and its path.
const listFile = ".report-files"

func listLine(name string, data []byte) string {
	return fmt.Sprintf("%08x:%s", crc32.ChecksumIEEE(data), name)
}

// replaceFiles puts a report's files in the place of the last report's. Any file that no report
// wrote, or that has been edited since, is the user's, and is neither replaced nor removed. With
// keepStale, the last report's files that the new one lacks become the user's.
func replaceFiles(dir string, files map[string][]byte, keepStale bool) error {
	stored, _ := os.ReadFile(filepath.Join(dir, listFile)) // with no list, no file is a report's
	oldList := strings.Fields(string(stored))
	var newList []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		newList = append(newList, listLine(name, files[name]))
	}
	changed := !slices.Equal(newList, oldList)
	// The list has both reports until the new one is whole, in case this process is killed.
	if changed {
		if err := writeList(dir, slices.Concat(newList, oldList)); err != nil {
			return err
		}
	}
	usersFiles, err := writeOwnFiles(dir, files, oldList)
	if !keepStale {
		err = errors.Join(err, removeStaleFiles(dir, files, oldList))
	}
	if err == nil && changed && len(oldList) > 0 {
		err = writeList(dir, newList)
	}
	return errors.Join(err, notReplaced(dir, usersFiles))
}

// writeOwnFiles writes each file that is missing, or is as the last report left it. It names the others
// that differ.
func writeOwnFiles(dir string, files map[string][]byte, oldList []string) (usersFiles []string, err error) {
	var writing errgroup.Group
	writing.SetLimit(16) // each waits for the disk
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		old, err := os.ReadFile(path)
		missing := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
		switch {
		case bytes.Equal(old, files[name]):
		case missing || slices.Contains(oldList, listLine(name, old)):
			writing.Go(func() error { return writeFile(path, files[name]) })
		default:
			usersFiles = append(usersFiles, name)
		}
	}
	return usersFiles, writing.Wait()
}

// removeStaleFiles removes each file that is as the last report left it, and that the new one lacks.
func removeStaleFiles(dir string, files map[string][]byte, oldList []string) error {
	for _, line := range oldList {
		_, name, _ := strings.Cut(line, ":")
		if files[name] != nil || !filepath.IsLocal(name) {
			continue
		}
		path := filepath.Join(dir, name)
		old, err := os.ReadFile(path)
		if err != nil || line != listLine(name, old) {
			continue
		}
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return nil
}

// notReplaced is the error for any files of the user's that stand where a report's belong.
func notReplaced(dir string, names []string) error {
	if names == nil {
		return nil
	}
	if len(names) > 3 {
		names = append(names[:2], Plural(len(names)-2, "other file"))
	}
	return fmt.Errorf("not replaced, as edited or not written by a report: %s; "+
		"move what you want to keep out of %s, delete the rest, and run patois report", listOf(names), dir)
}

func writeList(dir string, lines []string) error {
	return writeFile(filepath.Join(dir, listFile), []byte(strings.Join(lines, "\n")))
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return results.WriteBytes(path, data)
}
