package plan

import (
	"slices"

	"patois/core/scenario"
	"patois/learners/language"
)

// A grammarFile has a file's reading from each start symbol that the scenario uses.
type grammarFile struct {
	name     string
	readings []*language.Grammar
}

// readGrammar reads the file that is named at one of its keys.
func (s section) readGrammar(key, name, start string) (*language.Grammar, error) {
	key = s.below(key).key
	data, err := s.inputs.read(s.point, key, name)
	if err != nil {
		return nil, err
	}
	s.used[key] = hashGrammar(data)
	return language.ReadGrammar(s.inputs.folder.Path(name), data, start)
}

// grammar is readGrammar for a source of sentences, which the plan then describes.
func (s section) grammar(key, name, start string) (*language.Grammar, error) {
	grammar, err := s.readGrammar(key, name, start)
	if err != nil {
		return nil, err
	}
	s.inputs.addReading(scenario.CleanName(name), grammar)
	return grammar, nil
}

func (in *inputs) addReading(name string, grammar *language.Grammar) {
	i := slices.IndexFunc(in.grammars, func(file grammarFile) bool { return file.name == name })
	if i < 0 {
		i = len(in.grammars)
		in.grammars = append(in.grammars, grammarFile{name: name})
	}
	file := &in.grammars[i]
	sameStart := func(other *language.Grammar) bool { return other.Start() == grammar.Start() }
	if !slices.ContainsFunc(file.readings, sameStart) {
		file.readings = append(file.readings, grammar)
	}
}

// noteGrammars says how each grammar file of the founders and the probes was read.
func (p *planner) noteGrammars() {
	for _, file := range p.inputs.grammars {
		p.Sources = append(p.Sources, file.name+" "+file.readings[0].Describe(file.readings[1:]...))
		for _, grammar := range file.readings {
			p.note(file.name, grammar.Notes()...)
		}
	}
}
