package scenario

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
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
	// Copies names a folder in Dir that has copies of input files, each under its [CopyName]. A file that
	// has a copy is read from that. With OnlyCopies, no other file is read, and so none outside Dir.
	Copies     string
	OnlyCopies bool
	// added has, by clean name, the folder on disk of each file that is not in Dir.
	added map[string]string
}

// With returns the folder with one more file, which is in dir. It refuses a name that files of both have.
func (f Folder) With(name, dir string) (Folder, error) {
	other := Folder{Dir: dir}
	if filepath.IsLocal(name) && f.Holding(name).Dir != dir && f.has(name) && other.has(name) {
		return f, fmt.Errorf("the scenario's folder has a %s too; rename one of them", name)
	}
	added := map[string]string{CleanName(name): dir}
	maps.Copy(added, f.added)
	f.added = added
	return f, nil
}

// Holding returns the folder that a file is in: f, unless the file was added [Folder.With] another.
func (f Folder) Holding(name string) Folder {
	dir, isAdded := f.added[CleanName(name)]
	if isAdded {
		return Folder{Dir: dir}
	}
	return f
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
	f = f.Holding(name)
	copied, isCopied := f.copyOf(name)
	switch {
	case isCopied:
		return filepath.Join(f.Dir, copied)
	case filepath.IsAbs(name):
		return name
	case f.Shipped != nil:
		return path.Join(f.Dir, name)
	}
	return filepath.Join(f.Dir, name)
}

func (f Folder) open(name string) (fs.File, error) {
	f = f.Holding(name)
	copied, isCopied := f.copyOf(name)
	if isCopied {
		return os.OpenInRoot(f.Dir, copied) // a link that leads out of Dir is refused
	}
	if f.Shipped != nil && !filepath.IsAbs(name) {
		return f.Shipped.Open(f.Path(name))
	}
	return os.Open(f.Path(name))
}

// has reports whether there is a file of that name, which is no folder.
func (f Folder) has(name string) bool {
	file, err := f.open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	return err == nil && !info.IsDir()
}

// Read returns the contents of a file named relative to the folder.
func (f Folder) Read(name string) ([]byte, error) {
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
