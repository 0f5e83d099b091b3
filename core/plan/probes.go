package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"patois/agents"
	"patois/agents/probe"
	"patois/core/scenario"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

const defaultItems = 1000

func readTask(r reading, settings scenario.Probe, setup learners.Setup) (probe.Task, error) {
	if name := strings.TrimPrefix(r.key, "probes."); name == "" || strings.Contains(name, ".") {
		return nil, r.point.Blame("probes", "the name %q must not be empty or hold a dot", name)
	}
	if err := r.oneOf("produce", "prefer", "accept", "predict"); err != nil {
		return nil, err
	}
	var items scenario.Items
	var read func(itemReading) (probe.Task, error)
	switch {
	case settings.Produce != nil:
		r.key, items = r.key+".produce", settings.Produce.Items
		read = func(r itemReading) (probe.Task, error) {
			return r.produce(settings.Produce.Rival, settings.Produce.Categories)
		}
	case settings.Prefer != nil:
		r.key, items, read = r.key+".prefer", *settings.Prefer, itemReading.prefer
	case settings.Accept != nil:
		r.key, items = r.key+".accept", settings.Accept.Items
		read = func(r itemReading) (probe.Task, error) { return r.accept(settings.Accept.Bad) }
	default:
		r.key, items = r.key+".predict", settings.Predict.Items
		read = func(r itemReading) (probe.Task, error) {
			return r.predict(settings.Predict.Words, settings.Predict.End)
		}
	}
	if err := errors.Join(r.oneOf("corpus", "grammar"), r.checkText("items", "rival", "bad")); err != nil {
		return nil, err
	}
	source := itemReading{r, items, setup}
	task, err := read(source)
	if err != nil {
		return nil, err
	}
	return task, source.checkMeanings(slices.Concat(task.Items()...))
}

// An itemReading is the corpus or grammar of one task.
type itemReading struct {
	reading
	scenario.Items
	setup learners.Setup
}

// checkMeanings refuses items with meanings that no agent could have learned.
func (r itemReading) checkMeanings(items []*language.Utterance) error {
	if len(r.setup.MeaningTokens) > 0 || r.point.Founders.State != nil || !slices.ContainsFunc(items, hasMeaning) {
		return nil
	}
	return r.blame("", "its items have meanings, as in %q, but the founders hear none; a corpus may have a column too many",
		items[slices.IndexFunc(items, hasMeaning)].Meaning)
}

func hasMeaning(u *language.Utterance) bool { return u.Meaning != "" }

// draw samples the grammar. The items depend on the scenario's seed and the start symbol alone.
func (r itemReading) draw(start string) ([]*language.Utterance, error) {
	grammar, err := r.grammar("grammar", r.Grammar, start)
	if err != nil {
		return nil, err
	}
	count := defaultItems
	if r.Count != nil {
		count = *r.Count
	}
	return agents.Draw(grammar, count, random.Derive(r.point.Seed, random.Label("items"), random.Label(start)))
}

// pairs is draw for a grammar that must be synchronous.
func (r itemReading) pairs(start string) ([]*language.Utterance, error) {
	drawn, err := r.draw(start)
	if err == nil && slices.ContainsFunc(drawn, func(u *language.Utterance) bool { return u.Meaning == "" }) {
		err = r.blame("grammar", "this probe needs pairs, from a synchronous grammar")
	}
	return drawn, err
}

// rows reads the corpus as a table with the least number of columns, or one more if its first line has.
func (r itemReading) rows(least, most int) (path string, rows []language.Row, _ error) {
	path, data, err := r.file("corpus", r.Corpus)
	if err != nil {
		return path, nil, err
	}
	text, err := language.Text(path, data)
	if err != nil {
		return path, nil, err
	}
	for _, line := range language.Lines(text) {
		least = max(least, min(most, strings.Count(line, "\t")+1))
		break
	}
	if rows, err = language.ReadRows(path, data, least); err != nil {
		return path, nil, err
	}
	return path, rows, language.RefuseHeader(path, rows[0])
}

func (r itemReading) form(text string) language.Phrase {
	return language.Tokenise(text, r.Tokens == "letters")
}

// utterance reads a form, or a meaning and a form.
func (r itemReading) utterance(fields ...string) *language.Utterance {
	u := &language.Utterance{Form: r.form(fields[len(fields)-1])}
	if len(fields) > 1 {
		u.Meaning = language.Tokenise(fields[0], false)
	}
	return u
}

func (r itemReading) produce(rival, categories string) (_ probe.Task, err error) {
	var task probe.Produce
	if task.Categories, err = r.categories(categories); err != nil {
		return nil, err
	}
	if r.Grammar != "" {
		if task.Pairs, err = r.pairs(r.Start); err != nil || rival == "" {
			return task, err
		}
		rule, err := r.grammar("grammar", r.Grammar, rival)
		task.Rival = func(i int, answer language.Phrase) bool {
			return rule.Derives(&language.Utterance{Form: answer, Meaning: task.Pairs[i].Meaning})
		}
		if err == nil && len(rule.MeaningTokens()) == 0 {
			err = r.blame("rival", "%s must yield pairs", rival)
		}
		return task, err
	}
	_, rows, err := r.rows(2, 3)
	for _, row := range rows {
		task.Pairs = append(task.Pairs, r.utterance(row.Fields[:2]...))
	}
	if err == nil && len(rows[0].Fields) == 3 {
		task.Rival = func(i int, answer language.Phrase) bool { return answer == r.form(rows[i].Fields[2]) }
	}
	return task, err
}

// categories takes word classes from the named grammar, the probe's own or the founders', in that order.
func (r itemReading) categories(named string) (map[string]string, error) {
	for _, text := range []scenario.Text{{Grammar: named}, r.Text, r.point.Founders.Text} {
		if text.Grammar != "" {
			grammar, err := r.grammar("categories", text.Grammar, text.Start)
			if err != nil {
				return nil, err
			}
			return grammar.Categories(), nil
		}
	}
	return nil, nil
}

func (r itemReading) prefer() (probe.Task, error) {
	var task probe.Prefer
	add := func(good, bad language.Phrase) {
		task.Pairs = append(task.Pairs, []*language.Utterance{{Form: good}, {Form: bad}})
	}
	if r.Grammar != "" {
		drawn, err := r.pairs(r.Start)
		for _, u := range drawn {
			add(u.Meaning, u.Form)
		}
		return task, err
	}
	_, rows, err := r.rows(2, 3)
	for _, row := range rows {
		if fields := row.Fields; len(fields) == 2 {
			add(r.form(fields[0]), r.form(fields[1]))
		} else {
			task.Pairs = append(task.Pairs, []*language.Utterance{r.utterance(fields[0], fields[1]), r.utterance(fields[0], fields[2])})
		}
	}
	return task, err
}

var labels = map[string]bool{"1": true, "yes": true, "true": true, "good": true, "0": false, "no": false, "false": false, "bad": false}

func (r itemReading) accept(bad string) (probe.Task, error) {
	var task probe.Accept
	if r.Grammar != "" {
		good, err := r.draw(r.Start)
		task.Sentences, task.Good = good, slices.Repeat([]bool{true}, len(good))
		if err != nil || bad == "" {
			return task, err
		}
		wrong, err := r.draw(bad)
		task.Sentences, task.Good = append(task.Sentences, wrong...), append(task.Good, make([]bool, len(wrong))...)
		return task, err
	}
	path, rows, err := r.rows(2, 3)
	for _, row := range rows {
		last := len(row.Fields) - 1
		good, known := labels[strings.ToLower(row.Fields[last])]
		if !known {
			return nil, &language.FileError{File: path, Line: row.Line, Reason: fmt.Sprintf("the label %q must be good or bad, yes or no, or 1 or 0", row.Fields[last])}
		}
		task.Sentences, task.Good = append(task.Sentences, r.utterance(row.Fields[:last]...)), append(task.Good, good)
	}
	return task, err
}

func (r itemReading) predict(words []string, end bool) (_ probe.Task, err error) {
	if err := checkTokens(r.reading, "words", words); err != nil {
		return nil, err
	}
	for _, word := range words {
		if known := r.setup.Tokens; known != nil && !slices.Contains(known, word) {
			return nil, r.blame("words", "the founders never hear %q%s", word, scenario.Suggest(word, known))
		}
	}
	task := probe.Predict{Words: words}
	if end {
		task.Words = append(slices.Clone(words), learners.End)
	}
	if len(task.Words) == 0 {
		return nil, r.blame("", "give the words, or end: true")
	}
	if r.Grammar != "" {
		task.Prefixes, err = r.draw(r.Start)
		return task, err
	}
	corpus, err := r.corpus(r.Text)
	if err != nil {
		return nil, err
	}
	task.Prefixes = corpus.Utterances
	return task, nil
}
