package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"patois/core/scenario"
	"patois/learners/language"
	"patois/learners/language/datafile"
)

// layoutKeys say what is in the files of a corpus, and splittingKeys how their forms become tokens.
var (
	layoutKeys    = []string{"format", "columns", "header", "separator", "comments", "speakers", "empty"}
	splittingKeys = []string{"tokens", "lowercase", "punctuation"}
)

// tables reads the files that are named at one of its keys, in order.
func (s section) tables(key string, keys scenario.CorpusKeys, layout datafile.Layout) ([]*datafile.Table, error) {
	if keys.Empty != "" {
		if err := s.checkTokens("empty", []string{keys.Empty}); err != nil {
			return nil, err
		}
	}
	names, err := s.fileNames(key, keys.Corpus)
	if err != nil {
		return nil, err
	}
	var tables []*datafile.Table
	for _, name := range names {
		file, err := s.dataFile(key, name)
		if err != nil {
			return nil, err
		}
		table, err := datafile.Read(file, layout, keys.Options())
		if err != nil {
			return nil, err
		}
		tables = append(tables, table)
	}
	return tables, nil
}

func (s section) dataFile(key, name string) (datafile.File, error) {
	data, err := s.inputs.read(s.point, s.below(key).key, name)
	return datafile.File{Name: s.inputs.folder.Path(name), Data: data}, err
}

// fileNames puts the matches of each pattern in its place, and refuses a file that then comes twice.
func (s section) fileNames(key string, files scenario.Files) ([]string, error) {
	var names []string
	for _, name := range files {
		if !s.inputs.folder.IsPattern(name) {
			names = append(names, name)
			continue
		}
		matches, err := s.inputs.match(name)
		if err != nil {
			return nil, s.blame(key, "the pattern %s: %v", name, err)
		}
		names = append(names, matches...)
	}
	seen := map[string]bool{}
	for _, name := range names {
		if seen[scenario.CleanName(name)] {
			return nil, s.blame(key, "it names %s twice", name)
		}
		seen[scenario.CleanName(name)] = true
	}
	return names, nil
}

// match returns the files of a pattern, and keeps the list of them as an input file.
func (in *inputs) match(pattern string) ([]string, error) {
	names, err := in.folder.Match(pattern)
	if err != nil {
		return nil, err
	}
	list := []byte(strings.Join(names, "\n") + "\n")
	in.contents[scenario.MatchesName(pattern)] = list
	in.hashes[scenario.MatchesName(pattern)] = hashBytes(list)
	return names, nil
}

// checkOptions refuses a key of the section that applies to none of some tables, and a speaker who is in none.
func (s section) checkOptions(options datafile.Options, tables []*datafile.Table) error {
	key, appliesTo := options.Idle(tables)
	if key != "" {
		first := tables[0]
		return s.blame(key, "it applies only to %s, and %s is read as %s", appliesTo, first.File, first.ReadAs())
	}
	var speakers []string
	for _, table := range tables {
		speakers = language.Union(speakers, table.Speakers)
	}
	for _, speaker := range options.Speakers {
		if !slices.Contains(speakers, speaker) {
			return s.blame("speakers", "%s never speaks; the speakers are %s", speaker, strings.Join(speakers, ", "))
		}
	}
	return nil
}

// describe adds to the plan a line on how some files were read. Contents is as in "sentences: 12".
func (s section) describe(files scenario.Files, tables []*datafile.Table, contents, first string) {
	const mostFormats = 3
	name := files.String()
	if len(tables) > 1 {
		name += fmt.Sprintf(" (%d files)", len(tables))
	}
	formats := map[string]bool{}
	skipped := datafile.Skipped{}
	for _, table := range tables {
		formats[table.ReadAs()] = true
		for reason, lines := range table.Skipped {
			skipped[reason] += lines
		}
	}
	shown := slices.Sorted(maps.Keys(formats))
	if len(shown) > mostFormats {
		shown = append(shown[:mostFormats], "others")
	}
	line := fmt.Sprintf("%s is read as %s, from %s. Lines skipped: %v. The first is %s.",
		name, contents, strings.Join(shown, " and "), skipped, first)
	if !slices.Contains(s.inputs.descriptions, line) {
		s.inputs.descriptions = append(s.inputs.descriptions, line)
	}
}

// quote writes the start of an utterance.
func quote(u *language.Utterance) string {
	const most = 60
	start := func(phrase language.Phrase) string {
		if len([]rune(phrase)) > most {
			return fmt.Sprintf("%.*q…", most, phrase)
		}
		return fmt.Sprintf("%q", phrase)
	}
	if hasMeaning(u) {
		return start(u.Meaning) + " → " + start(u.Form)
	}
	return start(u.Form)
}
