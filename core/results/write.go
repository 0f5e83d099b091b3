package results

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// unfinished ends the name of a file that is still being written.
const unfinished = ".part"

// WriteFile replaces a file, whole or not at all, with what write writes.
func WriteFile(path string, write func(io.Writer) error) error {
	temporary := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+rand.Text()+unfinished)
	file, err := os.Create(temporary)
	if err != nil {
		return writeError(path, err)
	}
	buffer := bufio.NewWriterSize(file, 1<<16)
	err = write(buffer)
	// The buffer remembers a failure to write, so any other error is write's own.
	err = cmp.Or(writeError(path, cmp.Or(buffer.Flush(), file.Sync(), file.Close())), err)
	if err == nil {
		err = writeError(path, os.Rename(temporary, path))
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := new(fs.PathError); errors.As(err, &cause) {
		err = cause.Err
	} else if cause := new(os.LinkError); errors.As(err, &cause) {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w; the runs stored so far are safe, and the same command carries on from them", path, err)
}
