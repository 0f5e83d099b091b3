package plan

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/dustin/go-humanize/english"

	"patois/core/scenario"
	"patois/learners/language"
)

// inputs reads and parses each file once, however many points use it.
type inputs struct {
	folder scenario.Folder
	data   map[string][]byte
	hashes map[string]string
	parsed map[string]parsed
}

type parsed struct {
	value any
	files map[string]string
	err   error
}

func newInputs(folder scenario.Folder) inputs {
	return inputs{folder, map[string][]byte{}, map[string]string{}, map[string]parsed{}}
}

// read returns the file that a key names, and adds its hash to used.
func (in inputs) read(point scenario.Point, key, name string, used map[string]string) ([]byte, error) {
	if in.hashes[name] == "" {
		data, err := in.folder.Read(name)
		if cause := new(fs.PathError); errors.As(err, &cause) {
			return nil, point.Blame(key, "cannot read %s: %v", in.folder.Path(name), cause.Err)
		} else if err != nil {
			return nil, point.Blame(key, "%v", err)
		}
		in.data[name], in.hashes[name] = data, digest(data)
	}
	used[name] = in.hashes[name]
	return in.data[name], nil
}

// once returns what build makes, calling it only once for each id, and adds the files that it read
// to used.
func once[T any](in inputs, id string, used map[string]string, build func(used map[string]string) (T, error)) (T, error) {
	id = fmt.Sprintf("%T %s", *new(T), id)
	result, ok := in.parsed[id]
	if !ok {
		result.files = map[string]string{}
		result.value, result.err = build(result.files)
		in.parsed[id] = result
	}
	maps.Copy(used, result.files)
	value, _ := result.value.(T)
	return value, result.err
}

// A reading is the files that one section of a point names.
type reading struct {
	inputs
	point scenario.Point
	key   string
	used  map[string]string
}

func (r reading) blame(key, format string, args ...any) error {
	if key != "" {
		key = "." + key
	}
	return r.point.Blame(r.key+key, format, args...)
}

// file returns the name for messages, and the contents, of the file at a key of the section.
func (r reading) file(key, name string) (string, []byte, error) {
	data, err := r.read(r.point, r.key+"."+key, name, r.used)
	return r.folder.Path(name), data, err
}

func (r reading) corpus(text scenario.Text) (*language.Corpus, error) {
	path, data, err := r.file("corpus", text.Corpus)
	if err != nil {
		return nil, err
	}
	return language.ReadCorpus(path, data, text.Tokens == "letters")
}

func (r reading) grammar(key, name, start string) (*language.Grammar, error) {
	path, data, err := r.file(key, name)
	if err != nil {
		return nil, err
	}
	return language.ReadGrammar(path, data, start)
}

// oneOf checks that the section has exactly one of some keys.
func (r reading) oneOf(keys ...string) error {
	given := slices.DeleteFunc(slices.Clone(r.point.Order(r.key)), func(key string) bool { return !slices.Contains(keys, key) })
	switch len(given) {
	case 0:
		return r.blame("", "give one of %s", english.WordSeries(keys, "and"))
	case 1:
		return nil
	}
	return r.blame(given[1], "give only one of %s", english.WordSeries(given, "and"))
}

// onlyWith refuses keys that the section has without the one that they belong to.
func (r reading) onlyWith(owner string, keys ...string) error {
	given := r.point.Order(r.key)
	for _, key := range keys {
		if slices.Contains(given, key) && !slices.Contains(given, owner) {
			return r.blame(key, "it applies only with %s", owner)
		}
	}
	return nil
}

// checkText refuses the keys of a corpus beside a grammar, and the reverse.
func (r reading) checkText(grammarKeys ...string) error {
	return errors.Join(r.onlyWith("corpus", "tokens"), r.onlyWith("grammar", append(grammarKeys, "start")...))
}
