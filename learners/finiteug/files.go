package finiteug

import (
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// maxCacheBytes bounds the analyses that a family of grammar files keeps.
const maxCacheBytes = 32 << 20

// files is a family with a grammar file for each language. A language may be infinite, so its
// sentences are parsed as they come.
type files struct {
	family
	speakers []fileSpeaker
	// cache has the analyses of recent forms. It is emptied when cacheBytes passes the limit.
	cache      sync.Map
	cacheBytes atomic.Int64
}

// readGrammars returns the family of some files. Each language is named after its file, less the folder
// and the extension.
func readGrammars(paths []string, contents map[string][]byte) (*family, error) {
	f := new(files)
	f.setLanguages(f, uint64(len(paths)))
	for g, file := range paths {
		rules, err := language.ReadGrammar(file, contents[file], "")
		if err != nil {
			return nil, err
		}
		if rules.MeaningTokens() != nil {
			return nil, &language.FileError{
				File:   file,
				Reason: "this grammar has meanings, which finite-ug does not learn",
			}
		}
		name := strings.TrimSpace(strings.TrimSuffix(path.Base(file), path.Ext(file)))
		if err := checkName(name); err != nil {
			return nil, &language.FileError{File: file, Reason: err.Error()}
		}
		other, taken := f.number(name)
		if taken {
			return nil, learners.BadParam("family.grammars",
				"%s and %s would both be named %q", paths[other], file, name)
		}
		for _, note := range rules.Notes() {
			f.notes = append(f.notes, "in "+file+", "+note)
		}
		f.speakers = append(f.speakers, fileSpeaker{family: &f.family, number: grammar(g), name: name, rules: rules})
	}
	return &f.family, nil
}

func (f *files) speaker(g grammar) grammarSpeaker { return &f.speakers[g] }

func (f *files) number(name string) (grammar, bool) {
	g := slices.IndexFunc(f.speakers, func(s fileSpeaker) bool { return s.name == name })
	return grammar(g), g >= 0
}

func (f *files) vocabulary() []string {
	var lists [][]string
	for _, speaker := range f.speakers {
		lists = append(lists, speaker.rules.Tokens())
	}
	return language.Union(lists...)
}

func (f *files) analyse(form language.Phrase) *sentence {
	known, ok := f.cache.Load(form)
	if ok {
		return known.(*sentence)
	}
	s := new(sentence)
	s.setForm(&f.family, language.Phrase(strings.Clone(string(form)))) // form may be part of a much larger string
	for _, speaker := range f.speakers {
		if speaker.rules.Derives(&s.Utterance) {
			s.add(speaker.number)
		}
	}
	const bytesPerEntry = 256
	total := f.cacheBytes.Add(int64(bytesPerEntry + len(form) + 8*len(s.listed)))
	if total > maxCacheBytes {
		f.cacheBytes.Store(0)
		f.cache.Clear()
	}
	f.cache.Store(s.Form, s)
	return s
}

// A fileSpeaker speaks by the probabilities of its rules, but does not know those of sentences.
type fileSpeaker struct {
	family *family
	number grammar
	name   string
	rules  *language.Grammar
}

func (s *fileSpeaker) Name() string     { return s.name }
func (s *fileSpeaker) Describe() string { return s.name }

func (s *fileSpeaker) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		utterance, err := s.rules.Sample(rng)
		if err != nil {
			return err
		}
		said[i] = utterance
	}
	return nil
}

// Judge gives the same score to every sentence that it accepts.
func (s *fileSpeaker) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	chance := func(of *sentence) float64 {
		if of.fits(s.number) {
			return 1
		}
		return 0
	}
	s.family.judge(s.number, chance, heard, verdicts)
	return nil
}
