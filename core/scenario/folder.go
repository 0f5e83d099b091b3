package scenario

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"patois/learners/language"
)

// A Folder is where a scenario's input files are: on disk, or shipped inside the binary.
type Folder struct {
	// Dir is the folder on disk or, with Shipped, the one in it.
	Dir     string
	Shipped fs.FS
	// Given has, by name, files that are read in the place of any in Dir.
	Given map[string][]byte
	// Copies names a folder in Dir that has copies of input files, each under its [CopyName]. A file that
	// has a copy is read from that. With OnlyCopies, no other file is read, and so none outside Dir.
	Copies     string
	OnlyCopies bool
}

// CleanName gives ./a.cfg and a.cfg one name.
func CleanName(name string) string { return filepath.ToSlash(filepath.Clean(name)) }

// CopyName returns the path of a file's copy within a folder of copies. It is the file's own name or,
// if that is absolute or climbs out by "..", as in outside-5f2c0a41d9e3/speech.txt.
func CopyName(name string) string {
	name = filepath.Clean(name)
	if filepath.IsLocal(name) {
		return name
	}
	hash := sha256.Sum256([]byte(filepath.ToSlash(name)))
	return filepath.Join(fmt.Sprintf("outside-%x", hash[:6]), filepath.Base(name))
}

// copyOf returns the path in Dir of a file's copy, and whether the file is to be read from it.
func (f Folder) copyOf(name string) (string, bool) {
	copied := filepath.Join(f.Copies, CopyName(name))
	if f.OnlyCopies || f.Copies == "" {
		return copied, f.OnlyCopies
	}
	_, err := os.Lstat(filepath.Join(f.Dir, copied))
	return copied, err == nil
}

// Path returns the name under which a user would find one of the folder's files.
func (f Folder) Path(name string) string {
	if copied, ok := f.copyOf(name); ok {
		return filepath.Join(f.Dir, copied)
	}
	if filepath.IsAbs(name) {
		return name
	}
	if f.Shipped != nil {
		return path.Join(f.Dir, name)
	}
	return filepath.Join(f.Dir, name)
}

func (f Folder) open(name string) (fs.File, error) {
	if copied, ok := f.copyOf(name); ok {
		return os.OpenInRoot(f.Dir, copied) // a link that leads out of Dir is refused
	}
	if f.Shipped != nil && !filepath.IsAbs(name) {
		return f.Shipped.Open(f.Path(name))
	}
	return os.Open(f.Path(name))
}

// Read returns the contents of a file named relative to the folder.
func (f Folder) Read(name string) ([]byte, error) {
	if data, ok := f.Given[filepath.Clean(name)]; ok {
		return data, nil
	}
	file, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("%s is past the limit of %d MiB", f.Path(name), language.MaxFileSize>>20)
	info, err := file.Stat()
	if err == nil && info.Size() > language.MaxFileSize {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, language.MaxFileSize+1)) // a pipe has no size
	if len(data) > language.MaxFileSize {
		return nil, tooLarge
	}
	return data, err
}
