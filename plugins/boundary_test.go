package plugins

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"patois/internal/pythontest"
	"patois/learners"
	"patois/learners/finiteug"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/rote"
	wire "patois/proto/patois/learner/v1"
)

// transcript puts a pool of rote learners through every call that draws nothing, and writes down the answers.
func transcript(t *testing.T, pool learners.Pool) []string {
	var lines []string
	note := func(value any, err error) {
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, fmt.Sprintf("%.12v", value))
	}
	rng := random.New(1)
	phrase := func(words ...language.Phrase) language.Phrase { return words[rng.IntN(len(words))] }
	var heard []*language.Utterance
	var hearers []learners.Slot
	for range 60 {
		u := &language.Utterance{Form: phrase("", "a", "a b", "é b a", "b"), Meaning: phrase("X", "X Y", "Z")}
		heard = append(heard, u)
		hearers = append(hearers, learners.Slot(rng.IntN(3)))
	}
	ctx := t.Context()
	children := []learners.Slot{2, 0, 1}
	speech := learners.Speech{Counts: []uint32{20, 0, 40}, Given: heard}
	note(nil, pool.Learn(ctx, learners.Lessons{Into: children, Seeds: []uint64{1, 2, 3}, Heard: speech}))
	note(pool.Judge(ctx, learners.Hearing{Speech: speech, Hearers: []learners.Slot{1, 0, 2}}))
	note(pool.Judge(ctx, learners.Hearing{Speech: speech, Hearers: hearers, Scattered: true, Scored: true}))
	for _, question := range []learners.Ability{learners.Interpret, learners.Produce, learners.Predict} {
		note(pool.Ask(ctx, question, hearers, heard))
	}
	facts, err := pool.Inspect(ctx, []learners.Slot{1, 2, 1},
		learners.Fact{Ability: learners.Name},
		learners.Fact{Ability: learners.Describe},
		learners.Fact{Ability: learners.Entropy},
		learners.Fact{Measure: "language_size"},
	)
	if err != nil {
		t.Fatal(err)
	}
	note([]any{facts[0].TextOf, facts[2], facts[3]}, err)
	note(nil, pool.Restore(ctx, []learners.Slot{0, 1, 2}, facts[1].AllTexts(), []uint64{1, 2, 3}))
	note(pool.Judge(ctx, learners.Hearing{Speech: speech, Hearers: hearers, Scattered: true, Scored: true}))
	return lines
}

func TestBothSDKsAnswerAsALocalPoolDoes(t *testing.T) {
	local, err := learners.NewPool(rote.Plugin, learners.Setup{}, 4)
	if err != nil {
		t.Fatal(err)
	}
	want := transcript(t, local)
	for _, plugin := range []string{"rote", "./rote.py"} {
		t.Run(plugin, func(t *testing.T) {
			if IsPath(plugin) {
				pythontest.Need(t)
			}
			for i, got := range transcript(t, open(t, launch(t, learners.Spec{Plugin: plugin, Dir: "testdata"}), "")) {
				if got != want[i] {
					t.Errorf("call %d gave\n%s\nwant\n%s", i, got, want[i])
				}
			}
		})
	}
}

func TestASentenceThatRecursTravelsOnce(t *testing.T) {
	pool := open(t, launch(t, learners.Spec{Plugin: "rote"}), "")
	if err := pool.Learn(t.Context(), lesson(&language.Utterance{Form: "a b"})); err != nil {
		t.Fatal(err)
	}
	said, err := pool.Speak(t.Context(), twoUtterances)
	if err != nil || said[0] != said[1] || said[0].Form != "a b" {
		t.Errorf("got %v, %v", said, err)
	}
}

// A counting learner numbers the sentences that it analyses. It fails with the numbers of those that it hears.
type counting struct{ analysed int }

func (c *counting) Analyse(*language.Utterance) any {
	c.analysed++
	return c.analysed
}

func (c *counting) Learn(_ context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	var memos []any
	for _, u := range heard {
		memos = append(memos, u.Memo)
	}
	return nil, fmt.Errorf("%v", memos)
}

func TestASentenceThatArrivesIsAnalysedOnce(t *testing.T) {
	openCounting := func(learners.Setup) (learners.Learner, error) { return &counting{}, nil }
	s := newServer(learners.Definition{Open: openCounting})
	opened, err := s.Open(t.Context(), &wire.OpenRequest{Slots: 1})
	if err != nil {
		t.Fatal(err)
	}
	heard := encodeSpeech(learners.Given([]*language.Utterance{{Form: "a"}, {}, {Form: "b"}, {Form: "a"}}))
	request := &wire.LearnRequest{Pool: opened.Pool, Into: []uint32{0}, Seeds: []uint64{0}, Heard: heard}
	_, err = s.Learn(t.Context(), request)
	if fmt.Sprint(err) != "[1 2 1]" {
		t.Errorf("the learner found the memos %v", err)
	}
}

func TestARefusedOpenLeavesThePluginUsable(t *testing.T) {
	plugin := launch(t, learners.Spec{Plugin: "unruly"})
	_, err := plugin.Open(t.Context(), learners.Setup{Params: []byte(`{"deed": "blame"}`)}, 1)
	fault, ok := errors.AsType[*learners.ParamError](err)
	if !ok || *fault != (learners.ParamError{Param: "deed", Reason: "will not do"}) {
		t.Errorf("got %#v", err)
	}
	_, err = plugin.Open(t.Context(), learners.Setup{Params: []byte(`{"deed": "refuse"}`)}, 1)
	wantError(t, err, "needs meanings")
	if err := open(t, plugin, "").Learn(t.Context(), lesson()); err != nil {
		t.Error(err)
	}
}

func TestTheServerRefusesMisshapenRequests(t *testing.T) {
	pool := open(t, launch(t, learners.Spec{Plugin: "rote"}), "")
	for want, spoil := range map[string]func(*learners.Lessons){
		"undeclared slot number 4":      func(l *learners.Lessons) { l.Into = []learners.Slot{4} },
		"0 seeds where 1 were due":      func(l *learners.Lessons) { l.Seeds = nil },
		"0 utterances where 9 were due": func(l *learners.Lessons) { l.Heard.Counts = []uint32{9} },
		"1 meanings where 2 were due": func(l *learners.Lessons) {
			l.Heard = twoUtterances
			l.Heard.Meanings = []language.Phrase{"X"}
		},
	} {
		lessons := lesson()
		spoil(&lessons)
		wantError(t, pool.Learn(t.Context(), lessons), "bad request", want)
	}
	if err := pool.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantError(t, pool.Learn(t.Context(), lesson()), "is not open")
}

func TestFindingAPlugin(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "study")
	pythontest.Write(t, root, "other.py", "", "study/go.mod", "")
	failures := map[string]string{
		"finite_ug":                     `did you mean "finite-ug"?`,
		"qqqqqqqq":                      "the learners are rote, finite-ug",
		"../other.py":                   "outside the scenario's folder",
		filepath.Join(root, "other.py"): "outside the scenario's folder",
		"./missing.py":                  "does not exist in",
		"./learner":                     "run `go build`",
	}
	linking := os.Symlink("../other.py", filepath.Join(dir, "link.py"))
	if linking == nil {
		failures["./link.py"] = "outside the scenario's folder"
	}
	for plugin, want := range failures {
		_, err := host.Launch(t.Context(), learners.Spec{Plugin: plugin, Dir: dir})
		wantError(t, err, want)
	}
	_, err := host.Launch(t.Context(), learners.Spec{Plugin: "./learner.py"})
	wantError(t, err, "no folder")
}

func TestABuiltInsFingerprintIsItsNameAndVersion(t *testing.T) {
	card := launch(t, learners.Spec{Plugin: "rote"}).Card()
	if card.Fingerprint != "rote "+rote.Plugin.Version || !card.Concurrent ||
		!slices.Equal(card.Abilities, rote.Plugin.Abilities) {
		t.Errorf("got %+v", card)
	}
}

func TestALongTemporaryFolderDoesNotBreakTheSocket(t *testing.T) {
	long := filepath.Join(t.TempDir(), strings.Repeat("long ", 30))
	pythontest.Write(t, long, "file", "")
	t.Setenv("TMPDIR", long)
	launch(t, learners.Spec{Plugin: "rote"})
}

// attachTo starts a plugin by hand, and sets the variable that it asks for.
func attachTo(t *testing.T, cmd *exec.Cmd) *log {
	printed := new(log)
	cmd.Stdout = printed
	cmd.Stderr = printed
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var value string
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		if _, socket, ok := strings.Cut(value, "="); ok {
			_ = os.Remove(socket)
			_ = os.Remove(filepath.Dir(socket))
		}
	})
	eventually(t, "the plugin says how to attach", func() (ok bool) {
		_, value, _ = strings.Cut(printed.String(), attachVariable+"=")
		value, _, ok = strings.Cut(value, "\n")
		return ok
	})
	t.Setenv(attachVariable, strings.TrimSpace(value))
	return printed
}

func TestAttachingToAGoPlugin(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(self)
	cmd.Env = append(os.Environ(), builtinVariable+"=rote")
	attachTo(t, cmd)
	for range 2 { // closing must leave the author's process running
		plugin := launch(t, learners.Spec{Plugin: "./" + filepath.Base(self), Dir: filepath.Dir(self)})
		err := exercise(t.Context(), open(t, plugin, ""))
		if err != nil || !strings.Contains(plugin.Card().Fingerprint, "attached") {
			t.Errorf("%s: %v", plugin.Card().Fingerprint, err)
		}
		plugin.Close()
	}
}

func BenchmarkLaunch(b *testing.B) {
	for b.Loop() {
		launch(b, learners.Spec{Plugin: "rote"}).Close()
	}
}

// BenchmarkGeneration times the calls of a finite-UG generation, with the boundary and without.
func BenchmarkGeneration(b *testing.B) {
	setup := learners.Setup{State: "0"}
	for _, agents := range []int{1, 1000, 10_000} {
		b.Run(fmt.Sprint("local/", agents), func(b *testing.B) {
			pool, err := learners.NewPool(finiteug.Plugin, setup, 2*agents)
			if err != nil {
				b.Fatal(err)
			}
			timeGenerations(b, pool, agents)
		})
		b.Run(fmt.Sprint("plugin/", agents), func(b *testing.B) {
			pool, err := launch(b, learners.Spec{Plugin: "finite-ug"}).Open(b.Context(), setup, 2*agents)
			if err != nil {
				b.Fatal(err)
			}
			timeGenerations(b, pool, agents)
		})
	}
}

func timeGenerations(b *testing.B, pool learners.Pool, agents int) {
	const sentences = 10
	ctx := b.Context()
	rng := random.New(1)
	speech := learners.Speech{Counts: slices.Repeat([]uint32{sentences}, agents)}
	var children, hearers []learners.Slot
	for i := range learners.Slot(agents) {
		speech.Speakers = append(speech.Speakers, i)
		speech.Seeds = append(speech.Seeds, rng.Uint64())
		children = append(children, learners.Slot(agents)+i)
		for range sentences {
			hearers = append(hearers, learners.Slot(rng.IntN(agents)))
		}
	}
	if err := pool.Restore(ctx, speech.Speakers, slices.Repeat([]string{"0"}, agents), speech.Seeds); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		_, judging := pool.Judge(ctx, learners.Hearing{Speech: speech, Hearers: hearers, Scattered: true})
		_, naming := pool.Inspect(ctx, speech.Speakers, learners.Fact{Ability: learners.Name})
		learning := pool.Learn(ctx, learners.Lessons{Into: children, Seeds: speech.Seeds, Heard: speech})
		if err := errors.Join(judging, naming, learning); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*agents), "ns/agent")
}
