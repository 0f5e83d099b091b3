package study

import (
	"os"
	"path/filepath"
)

// isFileIn reports whether a name is that of a file inside dir.
func isFileIn(dir, name string) bool {
	info, err := os.Stat(filepath.Join(dir, name))
	return filepath.IsLocal(name) && err == nil && info.Mode().IsRegular()
}

// sameFile reports whether two paths lead to one file or folder, which exists.
func sameFile(one, other string) bool {
	a, errA := os.Stat(one)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && os.SameFile(a, b)
}
