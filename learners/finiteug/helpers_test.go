package finiteug

import (
	"encoding/json"
	"math"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

var testFiles = map[string][]byte{
	"nested.tsv":  []byte("big\ta\nbig\tb\nbig\tc\nbig\td\nsmall\ta\nsmall\tb\nother\tb\nother\tc e\n"),
	"gaps.tsv":    []byte("language\tp1\tp2\tsentence\none\t0\t0\ta b\ntwo\t0\t1\tb a\nthree\t1\t1\tb b a\n"),
	"star.cfg":    []byte("S -> 'a' S [0.5] | 'a' [0.5]"),
	"dir/two.cfg": []byte("S -> 'a' | 'a' 'a'"),
	"pairs.cfg":   []byte("S -> 'a' S 'b' [0.4] | 'a' 'b' [0.6]"),
}

// A testPool has a teacher in slot 0, and children in the others. It fails the test on any error.
type testPool struct {
	learners.Pool
	t testing.TB
}

func setupOf(params string) learners.Setup {
	return learners.Setup{Params: json.RawMessage(params), Files: testFiles}
}

func openPool(t testing.TB, params string, children int) testPool {
	t.Helper()
	pool := testkit.Must(learners.NewPool(Plugin, setupOf(params), children+1))
	return testPool{pool, t}
}

func (p testPool) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p testPool) restore(slot learners.Slot, text string) {
	p.t.Helper()
	p.check(p.Restore(p.t.Context(), []learners.Slot{slot}, []string{text}, []uint64{1}))
}

// lessons has that many children hear the teacher.
func lessons(children, sentences int, seed uint64) (l learners.Lessons) {
	for i := range uint64(children) {
		l.Into = append(l.Into, learners.Slot(i+1))
		l.Seeds = append(l.Seeds, random.Derive(seed, i, 0))
		l.Heard.Counts = append(l.Heard.Counts, uint32(sentences))
		l.Heard.Speakers = append(l.Heard.Speakers, 0)
		l.Heard.Seeds = append(l.Heard.Seeds, random.Derive(seed, i, 1))
	}
	return l
}

// teach returns the share of a teacher's children that acquires each grammar.
func (p testPool) teach(teacher string, children, sentences int) map[string]float64 {
	p.t.Helper()
	p.restore(0, teacher)
	return p.shares(lessons(children, sentences, random.Label(teacher)))
}

// tell is teach for children who all hear the same forms.
func (p testPool) tell(children int, forms ...language.Phrase) map[string]float64 {
	p.t.Helper()
	l := lessons(children, len(forms), 1)
	l.Heard.Speakers, l.Heard.Seeds = nil, nil
	for range children {
		l.Heard.Given = append(l.Heard.Given, utterances(forms...)...)
	}
	return p.shares(l)
}

func (p testPool) shares(l learners.Lessons) map[string]float64 {
	p.t.Helper()
	p.check(p.Learn(p.t.Context(), l))
	facts := testkit.Must(p.Inspect(p.t.Context(), l.Into, learners.Fact{Ability: learners.Name}))
	shares := map[string]float64{}
	for _, n := range facts[0].TextOf {
		shares[facts[0].Texts[n]] += 1 / float64(len(l.Into))
	}
	return shares
}

func (p testPool) say(slot learners.Slot, count int) []*language.Utterance {
	p.t.Helper()
	speech := learners.Speech{Counts: []uint32{uint32(count)}, Speakers: []learners.Slot{slot}, Seeds: []uint64{7}}
	return testkit.Must(p.Speak(p.t.Context(), speech))
}

func (p testPool) judge(slot learners.Slot, heard []*language.Utterance) learners.Verdicts {
	p.t.Helper()
	speech := learners.Speech{Counts: []uint32{uint32(len(heard))}, Given: heard}
	hearing := learners.Hearing{Speech: speech, Hearers: []learners.Slot{slot}, Scored: true}
	return testkit.Must(p.Judge(p.t.Context(), hearing))
}

func (p testPool) describe(slot learners.Slot) string {
	p.t.Helper()
	facts := testkit.Must(p.Inspect(p.t.Context(), []learners.Slot{slot}, learners.Fact{Ability: learners.Describe}))
	return facts[0].Text(0)
}

func utterances(forms ...language.Phrase) (made []*language.Utterance) {
	for _, form := range forms {
		made = append(made, &language.Utterance{Form: form})
	}
	return made
}

func formsOf(said []*language.Utterance) (forms []language.Phrase) {
	for _, u := range said {
		forms = append(forms, u.Form)
	}
	return forms
}

// wantShare allows four binomial standard errors, and some slack.
func wantShare(t testing.TB, what string, got, want float64, samples int, slack float64) {
	t.Helper()
	tolerance := 4*math.Sqrt(want*(1-want)/float64(samples)) + slack + 1e-9
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s: got %.5f, want %.5f ± %.5f", what, got, want, tolerance)
	}
}
