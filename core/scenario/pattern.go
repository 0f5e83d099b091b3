package scenario

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const wildcards = "*?["

// IsPattern reports whether a name has wildcards, and is not itself that of a file.
func (f Folder) IsPattern(name string) bool {
	return strings.ContainsAny(name, wildcards) && !f.has(name)
}

// MatchesName returns the name of the input file that lists a pattern's matches, one on each line. Among
// copies it stands in for the pattern, as they may lie elsewhere, or beside others that would match.
func MatchesName(pattern string) string {
	hash := sha256.Sum256([]byte(path.Clean(filepath.ToSlash(pattern))))
	return fmt.Sprintf("pattern-%x.txt", hash[:6])
}

// Match returns the names of the files that a pattern matches, but for hidden ones. They are in
// alphabetical order, with 2 before 10.
func (f Folder) Match(pattern string) ([]string, error) {
	_, isListed := f.copyOf(MatchesName(pattern))
	if isListed {
		list, err := f.Read(MatchesName(pattern))
		return strings.Split(strings.TrimSuffix(string(list), "\n"), "\n"), err
	}
	if strings.Contains(pattern, "**") {
		return nil, errors.New("** is not a wildcard here; write a * for each level of folders, as in */*.cha")
	}
	pattern = path.Clean(filepath.ToSlash(pattern))
	base, _ := path.Split(pattern[:max(0, strings.IndexAny(pattern, wildcards))])
	folder, err := f.below(base)
	if err != nil {
		return nil, err
	}
	matches, err := fs.Glob(folder, strings.TrimPrefix(pattern, base))
	if err != nil {
		return nil, err
	}
	var names []string
	for _, match := range matches {
		info, err := fs.Stat(folder, match)
		isFolder := err == nil && info.IsDir()
		isHidden := strings.Contains("/"+match, "/.")
		if !isFolder && !isHidden {
			names = append(names, base+match)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("no file matches it in %s", f.Path(path.Clean(base)))
	}
	slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(padNumbers(a), padNumbers(b)) })
	return names, nil
}

// below returns a folder that is named relative to f, and never among its copies.
func (f Folder) below(name string) (fs.FS, error) {
	f.Copies = ""
	name = path.Clean(name)
	if f.Shipped != nil && !filepath.IsAbs(name) {
		return fs.Sub(f.Shipped, f.Path(name))
	}
	return os.DirFS(f.Path(name)), nil
}

var digits = regexp.MustCompile(`\d+`)

func padNumbers(name string) string {
	return digits.ReplaceAllStringFunc(name, func(number string) string { return fmt.Sprintf("%020s", number) })
}
