package results

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// unfinishedSuffix ends the name of a file that is still being written.
const unfinishedSuffix = ".part"

// WriteFile replaces a file, whole or not at all, with what write writes. Its writer remembers a
// failure and WriteFile returns it, so write need not check each call.
func WriteFile(path string, write func(io.Writer) error) error {
	temporary := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+rand.Text()+unfinishedSuffix)
	file, err := os.Create(temporary)
	if err != nil {
		return writeError(path, err)
	}
	defer os.Remove(temporary)
	buffer := bufio.NewWriterSize(file, 1<<16)
	ownErr := write(buffer)
	flushErr := buffer.Flush()
	syncErr := file.Sync()
	closeErr := file.Close()
	if err := cmp.Or(flushErr, syncErr, closeErr); err != nil {
		return writeError(path, err)
	}
	if ownErr != nil {
		return ownErr
	}
	return writeError(path, os.Rename(temporary, path))
}

// WriteBytes is [WriteFile] for contents that are at hand.
func WriteBytes(path string, data []byte) error {
	return WriteFile(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteJSON is [WriteFile] for a value as JSON.
func WriteJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return WriteBytes(path, append(data, '\n'))
}

// ReadJSON reads a file of JSON into a value.
func ReadJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// ErrCannotWrite marks a failure to write a file.
var ErrCannotWrite = errors.New("cannot write")

// writeError explains a failure to write path. It returns nil for nil.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	ofFile, isOfFile := errors.AsType[*fs.PathError](err)
	ofRename, isOfRename := errors.AsType[*os.LinkError](err)
	switch {
	case isOfFile:
		err = ofFile.Err
	case isOfRename:
		err = ofRename.Err
	}
	return fmt.Errorf("%w %s: %w", ErrCannotWrite, path, err)
}
