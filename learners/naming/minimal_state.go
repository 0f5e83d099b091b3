package naming

import (
	"encoding/json"
	"fmt"
	"strconv"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// Name is the word of a speaker that has only one, and no meanings. Otherwise it is a digest of the words.
func (n *namer) Name() string {
	if len(n.words) == 1 && n.words[0].Meaning == "" {
		return string(n.words[0].Form)
	}
	return strconv.FormatUint(n.digest, 16)
}

// Describe writes a line for each word.
func (n *namer) Describe() string {
	text := []byte("# form, and any meaning\n")
	for _, word := range n.words {
		fields := []language.Phrase{word.Form}
		if word.Meaning != "" {
			fields = append(fields, word.Meaning)
		}
		line, _ := json.Marshal(fields) // a list of texts never fails
		text = fmt.Appendln(text, string(line))
	}
	return string(text)
}

// Restore reads what Describe wrote.
func (m *minimal) Restore(text string, _ *random.Stream) (learners.Speaker, error) {
	restored := &namer{learner: m}
	seen := map[language.Utterance]bool{}
	for number, line := range language.Lines(text) {
		u, ok := readWord(line)
		if !ok {
			const reason = `expected a form and any meaning, as in ["bako"] or ["bako", "a0"]`
			return nil, &language.FileError{File: "state", Line: number, Reason: reason}
		}
		if !seen[u] {
			seen[u] = true
			restored.add(wordOf(&u))
		}
	}
	return restored, nil
}

// readWord returns the word on a line, and reports whether the line is well formed.
func readWord(line string) (language.Utterance, bool) {
	var fields []language.Phrase
	err := json.Unmarshal([]byte(line), &fields)
	if err != nil || len(fields) == 0 || len(fields) > 2 {
		return language.Utterance{}, false
	}
	word := language.Utterance{Form: fields[0]}
	if len(fields) == 2 {
		word.Meaning = fields[1]
	}
	return word, !word.Silent() && word.Form.Valid() && word.Meaning.Valid()
}
