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

// maxRemembered bounds, in bytes, the analyses that a family of grammar files keeps.
const maxRemembered = 32 << 20

// files is a family with a grammar file for each language. A language may be infinite, so its
// sentences are parsed as they come.
type files struct {
	family
	speakers []fileSpeaker
	analyses sync.Map
	bytes    atomic.Int64
}

func readGrammars(names []string, contents map[string][]byte) (*family, error) {
	f := new(files)
	f.family = family{languages: f, size: uint64(len(names))}
	for g, file := range names {
		rules, err := language.ReadGrammar(file, contents[file], "")
		if err != nil {
			return nil, err
		}
		if rules.MeaningTokens() != nil {
			return nil, &language.FileError{File: file, Reason: "this grammar has meanings, which finite-ug does not learn"}
		}
		name := strings.TrimSpace(strings.TrimSuffix(path.Base(file), path.Ext(file)))
		if err := checkName(name); err != nil {
			return nil, &language.FileError{File: file, Reason: err.Error()}
		}
		if other, taken := f.number(name); taken {
			return nil, learners.BadParam("family.grammars", "%s and %s would both be named %q", names[other], file, name)
		}
		f.speakers = append(f.speakers, fileSpeaker{&f.family, grammar(g), name, rules})
	}
	return &f.family, nil
}

func (f *files) speaker(g grammar) native { return &f.speakers[g] }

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
	if known, ok := f.analyses.Load(form); ok {
		return known.(*sentence)
	}
	s := &sentence{Utterance: language.Utterance{Form: language.Phrase(strings.Clone(string(form)))}}
	for _, speaker := range f.speakers {
		if speaker.rules.Derives(&s.Utterance) {
			s.add(speaker.number)
		}
	}
	const overhead = 256
	if f.bytes.Add(int64(overhead+len(form)+8*len(s.listed))) > maxRemembered {
		f.bytes.Store(0)
		f.analyses.Clear()
	}
	f.analyses.Store(s.Form, s)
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

func (s *fileSpeaker) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) (err error) {
	for i := 0; i < len(said) && err == nil; i++ {
		said[i], err = s.rules.Sample(rng)
	}
	return err
}

// Judge scores every sentence that it accepts alike.
func (s *fileSpeaker) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	s.family.judge(s.number, func(of *sentence) float64 {
		if of.fits(s.number) {
			return 1
		}
		return 0
	}, heard, verdicts)
	return nil
}
