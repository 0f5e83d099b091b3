package plan

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"maps"

	"patois/core/record"
	"patois/core/scenario"
	"patois/learners/language"
)

// inputs reads each file once, and parses it once, however many points use it.
type inputs struct {
	folder scenario.Folder
	// These are by cleaned name. hashes has each file's SHA-256, and paramHashes that of its normal form.
	contents            map[string][]byte
	hashes, paramHashes map[string]string
	parsed              map[string]parsed
	// descriptions says how each corpus and edge list was read.
	descriptions []string
	// grammars has the files that sentences are drawn from, in the order that they were read.
	grammars []grammarFile
}

// fileHashes has the hash of the normal form of some files, each by the key that names it.
type fileHashes map[string]string

// parsed is what came of reading some files.
type parsed struct {
	value any
	files fileHashes
	err   error
}

func newInputs(folder scenario.Folder) *inputs {
	return &inputs{
		folder:      folder,
		contents:    map[string][]byte{},
		hashes:      map[string]string{},
		paramHashes: map[string]string{},
		parsed:      map[string]parsed{},
	}
}

// read returns the file that a key names.
func (in *inputs) read(point scenario.Point, key, name string) ([]byte, error) {
	name = scenario.CleanName(name)
	if in.hashes[name] != "" {
		return in.contents[name], nil
	}
	data, err := in.folder.Read(name)
	cause, ok := errors.AsType[*fs.PathError](err)
	if ok {
		return nil, point.Blame(key, "cannot read %s: %v", in.folder.Path(name), cause.Err)
	}
	if err != nil {
		return nil, point.Blame(key, "%v", err)
	}
	in.contents[name] = data
	in.hashes[name] = hashBytes(data)
	return data, nil
}

// once returns what parse makes of a section, calling it only once for each value of settings. Either
// way, the section counts the files that parse read as used.
func once[T any](s section, settings []any, parse func(section) (T, error)) (T, error) {
	id := record.Hash([]any{s.key, settings})
	result, known := s.inputs.parsed[id]
	if !known {
		result.files = fileHashes{}
		result.value, result.err = parse(s.inputs.section(s.point, s.key, result.files))
		s.inputs.parsed[id] = result
	}
	maps.Copy(s.used, result.files)
	value, _ := result.value.(T) // it is nil only where T is an interface
	return value, result.err
}

func hashBytes(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// hashGrammar leaves out comments and layout. A file that is no grammar counts byte for byte.
func hashGrammar(data []byte) string {
	normal, isGrammar := language.NormalGrammar(data)
	if !isGrammar {
		return hashBytes(data)
	}
	return hashBytes(normal)
}

// paramFileHash is hashGrammar for a file that was read for a plugin, worked out once.
func (in *inputs) paramFileHash(name string) string {
	name = scenario.CleanName(name)
	if in.paramHashes[name] == "" {
		in.paramHashes[name] = hashGrammar(in.contents[name])
	}
	return in.paramHashes[name]
}
