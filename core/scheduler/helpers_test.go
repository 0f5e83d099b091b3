package scheduler_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"patois/core/plan"
	"patois/core/processes"
	"patois/core/record"
	"patois/core/results"
	"patois/core/scenario"
	"patois/core/scheduler"
	"patois/learners"
	"patois/learners/finiteug"
	"patois/learners/inducer"
	"patois/learners/kirby"
	"patois/learners/ngram"
	"patois/learners/recurrent"
	"patois/learners/rote"
)

var builtins = []learners.Definition{
	finiteug.Plugin, inducer.Plugin, kirby.Plugin, ngram.Plugin, rote.Plugin, recurrent.SRN,
}

var inputFiles = map[string]string{
	"toy.cfg":   "S -> N V | N V N\nN -> 'cats' | 'dogs' | 'big' N\nV -> 'see' | 'chase'\n",
	"items.tsv": "cats see\tgood\nbig dogs chase cats\tgood\nsee cats\tbad\na b a\tgood\nb\tbad\n",
}

// A folder is a results folder whose runs are computed in this process, by watched pools.
type folder struct {
	t   *testing.T
	dir string
	// wrap, if set, stands between the scheduler and the store.
	wrap func(scheduler.Store) scheduler.Store
	// fails, if set, says which calls to a pool fail. Only Learn has seeds.
	fails func(call string, seeds []uint64) bool
	// failure is the error of those calls.
	failure error
	// textBytes has the bytes of the descriptions in each call to describe or restore.
	textBytes map[string][]int
	mutex     sync.Mutex
	// taught counts the speakers that learned in the last run.
	taught atomic.Int64
}

func newFolder(t *testing.T) *folder {
	f := &folder{t: t, dir: t.TempDir(), failure: errAsked, textBytes: map[string][]int{}}
	for name, text := range inputFiles {
		f.check(os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o600))
	}
	return f
}

func (f *folder) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *folder) out() string { return filepath.Join(f.dir, "out") }

// try runs a scenario into the folder, and returns the scheduler's progress and error.
func (f *folder) try(text string, options scheduler.Options) (*scheduler.Progress, error) {
	f.t.Helper()
	f.check(os.WriteFile(filepath.Join(f.dir, "s.yaml"), []byte(text), 0o600))
	file, err := scenario.Read(scenario.Folder{Dir: f.dir}, "s.yaml")
	f.check(err)
	unwatched := processes.NewCache((&folder{textBytes: map[string][]int{}}).launch, builtins...)
	p, err := plan.Make(f.t.Context(), file, unwatched)
	f.check(err)
	err = results.Claim(f.out(), p.Manifest(), nil)
	f.check(err)
	opened, err := results.OpenStore(f.out())
	f.check(err)
	var store scheduler.Store = opened
	if f.wrap != nil {
		store = f.wrap(store)
	}
	f.taught.Store(0)
	progress := new(scheduler.Progress)
	err = scheduler.Run(f.t.Context(), p, processes.NewCache(f.launch), store, options, progress)
	f.check(opened.Close())
	return progress, err
}

// run is try for a scenario whose runs must all succeed.
func (f *folder) run(text string, options scheduler.Options) *scheduler.Progress {
	f.t.Helper()
	progress, err := f.try(text, options)
	f.check(err)
	if progress.Failed.Load() > 0 || progress.Done.Load() != progress.Total.Load() {
		f.t.Fatalf("%d of %d generations gave:\n%s", progress.Done.Load(), progress.Total.Load(), f.runs())
	}
	return progress
}

// runs returns, as text, all that is stored of each run but its time.
func (f *folder) runs() []string {
	f.t.Helper()
	stored, err := results.Open(f.out())
	f.check(err)
	defer stored.Close()
	var runs []string
	for _, c := range stored.Conditions {
		for replicate := range stored.Replicates {
			text := ""
			run, err := stored.Read(c, replicate, func(generation int, values []float64) {
				text += fmt.Sprintln(generation, values)
			})
			f.check(err)
			if run.State != record.Done {
				text = fmt.Sprintf("not done: %+v", run.Failure)
			}
			runs = append(runs, fmt.Sprintf("%s%+v\n", text, run.Details))
		}
	}
	return runs
}

// expectFresh fails unless the folder has the runs that a scenario gives in an empty one.
func (f *folder) expectFresh(text string) {
	f.t.Helper()
	fresh := newFolder(f.t)
	fresh.run(text, scheduler.Options{Workers: 1})
	if !slices.Equal(f.runs(), fresh.runs()) {
		f.t.Errorf("got:\n%s\nwhere a fresh folder has:\n%s", f.runs(), fresh.runs())
	}
}

func (f *folder) expectTaught(want int) {
	f.t.Helper()
	if got := f.taught.Load(); got != int64(want) {
		f.t.Errorf("%d speakers learned, want %d", got, want)
	}
}

func (f *folder) speakerFiles() []string {
	paths, err := filepath.Glob(filepath.Join(f.out(), "runs", "*.speakers"))
	f.check(err)
	return paths
}

func (f *folder) launch(_ context.Context, spec learners.Spec) (learners.Plugin, error) {
	at := slices.IndexFunc(builtins, func(d learners.Definition) bool { return d.Name == spec.Plugin })
	return localPlugin{builtins[at], f}, nil
}

type localPlugin struct {
	definition learners.Definition
	folder     *folder
}

func (p localPlugin) Card() learners.Card {
	d := p.definition
	return learners.Card{Info: d.Info, Schema: d.Schema(), Concurrent: true, Fingerprint: d.Name}
}

func (p localPlugin) Open(_ context.Context, setup learners.Setup, slots int) (learners.Pool, error) {
	pool, err := learners.NewPool(p.definition, setup, slots)
	return watchedPool{pool, p.folder}, err
}

func (localPlugin) Close() {}

var errAsked = errors.New("the test asked for this failure")

type watchedPool struct {
	learners.Pool
	folder *folder
}

func (p watchedPool) fails(call string, seeds []uint64) bool {
	return p.folder.fails != nil && p.folder.fails(call, seeds)
}

func (p watchedPool) Learn(ctx context.Context, lessons learners.Lessons) error {
	if p.fails("learn", lessons.Seeds) {
		return p.folder.failure
	}
	p.folder.taught.Add(int64(len(lessons.Into)))
	return p.Pool.Learn(ctx, lessons)
}

func (p watchedPool) Restore(ctx context.Context, into []learners.Slot, texts []string, seeds []uint64) error {
	if p.fails("restore", nil) {
		return p.folder.failure
	}
	p.folder.noteTexts("restore", texts)
	return p.Pool.Restore(ctx, into, texts, seeds)
}

func (p watchedPool) Inspect(
	ctx context.Context, speakers []learners.Slot, facts ...learners.Fact,
) ([]learners.Values, error) {
	if !slices.Equal(facts, []learners.Fact{{Ability: learners.Describe}}) {
		return p.Pool.Inspect(ctx, speakers, facts...)
	}
	if p.fails("describe", nil) {
		return nil, p.folder.failure
	}
	values, err := p.Pool.Inspect(ctx, speakers, facts...)
	if err == nil {
		p.folder.noteTexts("describe", values[0].AllTexts())
	}
	return values, err
}

func (f *folder) noteTexts(call string, texts []string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.textBytes[call] = append(f.textBytes[call], len(strings.Join(texts, "")))
}
