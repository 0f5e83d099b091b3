package results

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"patois/core/record"
	"patois/internal/testkit"
)

const key = "00112233445566778899aabbccddeeff"

// emptyFolder has one condition, with one column.
func emptyFolder(t testing.TB, replicates int) string {
	dir := t.TempDir()
	check(os.Mkdir(filepath.Join(dir, runsFolder), 0o700))
	experiment := &record.Experiment{Generations: 1, RecordEvery: 1, Columns: record.Columns{{Name: "x"}}}
	check(WriteJSON(filepath.Join(dir, ManifestFile), record.Manifest{
		Format:      Format,
		Replicates:  replicates,
		Conditions:  []record.Condition{{Learner: "a", Key: key}},
		Experiments: map[string]*record.Experiment{key: experiment},
	}))
	return dir
}

// half is one generation of a run that has two.
func half(replicate, generation int) record.Part {
	return record.Part{Rows: []float64{float64(generation), float64(10*replicate + generation)}, Done: generation == 1}
}

// storeRuns interleaves the parts of some runs, as a block does.
func storeRuns(dir string, replicates ...int) {
	s := testkit.Must(OpenStore(dir))
	logs := map[int]record.Log{}
	for generation := range 2 {
		for _, replicate := range replicates {
			if generation == 0 {
				logs[replicate] = s.Begin(key, replicate)
			}
			check(logs[replicate].Append(half(replicate, generation)))
		}
	}
	check(s.Close())
}

// doneRuns lists the runs that are done, and fails unless each has the numbers that were stored.
func doneRuns(t *testing.T, dir string) []int {
	t.Helper()
	f := testkit.Must(Open(dir))
	defer f.Close()
	rows := map[int][]float64{}
	for replicate := range f.Replicates {
		run := testkit.Must(f.Read(f.Conditions[0], replicate, func(generation int, values []float64) {
			rows[replicate] = append(rows[replicate], float64(generation), values[0])
		}))
		want := slices.Concat(half(replicate, 0).Rows, half(replicate, 1).Rows)
		if run.State == record.Done && !slices.Equal(rows[replicate], want) {
			t.Fatalf("run %d has the rows %v", replicate, rows[replicate])
		}
	}
	return slices.Sorted(maps.Keys(rows))
}

func files(dir, suffix string) []string {
	return testkit.Must(filepath.Glob(filepath.Join(dir, runsFolder, "*"+suffix)))
}

const entrySize = frameSize + headerSize + 2*numberSize

func TestAJournalCutAnywhereKeepsItsWholeRuns(t *testing.T) {
	dir := emptyFolder(t, 3)
	storeRuns(dir, 0, 1, 2)
	path := files(dir, journalSuffix)[0]
	for size := 6 * entrySize; size >= 0; size-- {
		check(os.Truncate(path, int64(size)))
		got := doneRuns(t, dir)
		want := []int{0, 1, 2}[:max(0, size/entrySize-3)]
		if !slices.Equal(got, want) {
			t.Fatalf("%d bytes gave the runs %v, want %v", size, got, want)
		}
	}
}

func TestADamagedByteLosesItsRunAndGivesNoWrongNumber(t *testing.T) {
	dir := emptyFolder(t, 3)
	storeRuns(dir, 0, 1, 2)
	path := files(dir, journalSuffix)[0]
	data := testkit.Must(os.ReadFile(path))
	for at := range data {
		data[at] ^= 0x10
		check(os.WriteFile(path, data, 0o600))
		data[at] ^= 0x10
		got := doneRuns(t, dir)
		hit := at / entrySize % 3
		inLength := at%entrySize < 4
		if slices.Contains(got, hit) || !inLength && len(got) != 2 {
			t.Fatalf("damage at %d, in run %d, left the runs %v", at, hit, got)
		}
	}
	storeRuns(dir, 2)
	got := doneRuns(t, dir)
	if len(got) != 3 {
		t.Errorf("computing the lost run again gave %v", got)
	}
}

func TestRefreshFollowsAGrowingJournal(t *testing.T) {
	dir := emptyFolder(t, 2)
	f := testkit.Must(Open(dir))
	storeRuns(dir, 0, 1)
	path := files(dir, journalSuffix)[0]
	data := testkit.Must(os.ReadFile(path))
	for size := range len(data) + 1 {
		check(os.WriteFile(path, data[:size], 0o600))
		check(f.Refresh())
		done := f.State(key, 0) == record.Done
		if done != (size >= 3*entrySize) {
			t.Fatalf("with %d bytes, done is %v", size, done)
		}
	}
}

// attempt opens a store, adds parts to run 0, and returns what was stored of that run before.
func attempt(dir string, parts ...record.Part) record.Earlier {
	s := testkit.Must(OpenStore(dir))
	earlier := s.Earlier(key, 0)
	log := s.Begin(key, 0)
	for _, part := range parts {
		check(log.Append(part))
	}
	check(s.Close())
	return earlier
}

func failureAt(generation int) record.Part {
	return record.Part{Failure: &record.Failure{Generation: generation, Message: "broke"}}
}

func TestASuccessOutranksFailuresBeforeAndAfter(t *testing.T) {
	dir := emptyFolder(t, 1)
	attempt(dir, half(0, 0), failureAt(1))
	f := testkit.Must(Open(dir))
	defer f.Close()
	run := testkit.Must(f.Read(f.Conditions[0], 0, func(int, []float64) { t.Error("a failed run gave a row") }))
	if run.State != record.Failed || run.Failure.Message != "broke" {
		t.Errorf("got %+v", run)
	}
	storeRuns(dir, 0)
	attempt(dir, failureAt(0))
	if len(doneRuns(t, dir)) != 1 {
		t.Error("the run is not done")
	}
}

func TestOnlyLeftoversAreRemoved(t *testing.T) {
	dir := emptyFolder(t, 2)
	old := time.Now().Add(-2 * time.Hour)
	storeRuns(dir, 0)
	kept := map[string]bool{
		".a.part": false, "runs/.a.part": false, "runs/a.busy": false,
		"mine.part": true, "mine.busy": true, ".new.part": true, "runs/" + speakersName(key, 0): true,
	}
	for name := range kept {
		check(touch(filepath.Join(dir, name)))
		if name != ".new.part" {
			check(os.Chtimes(filepath.Join(dir, name), old, old))
		}
	}
	check(testkit.Must(OpenStore(dir)).Close())
	for name, want := range kept {
		if exists(dir, name) != want {
			t.Errorf("%s: kept is %v", name, !want)
		}
	}
}

func FuzzJournalsAreReadOrRefused(f *testing.F) {
	f.Add([]byte(`{"failure":{}}`), []byte("sixteen letters."), uint32(0), int64(noEntry), byte(record.Done))
	f.Add([]byte(`[`), []byte("odd"), uint32(1<<31), int64(0), byte(9))
	f.Fuzz(func(t *testing.T, notes, rows []byte, replicate uint32, previous int64, state byte) {
		dir := emptyFolder(t, 1)
		e := entry{keyBytes(key), int(replicate), record.State(state), previous, 0, notes, rows}
		data := slices.Concat(e.appendTo(nil), e.appendTo(nil), rows)
		check(os.WriteFile(filepath.Join(dir, runsFolder, "a"+journalSuffix), data, 0o600))
		folder := testkit.Must(Open(dir))
		defer folder.Close()
		err := folder.WriteTables()
		if (err == nil) != exists(dir, GenerationsFile) {
			t.Errorf("the error %v does not go with the table", err)
		}
	})
}

// BenchmarkBookkeeping stores runs of 11 rows, finds them again and writes their table.
func BenchmarkBookkeeping(b *testing.B) {
	dir := emptyFolder(b, b.N)
	part := record.Part{Done: true}
	for generation := range 11 {
		part.Rows = append(part.Rows, float64(generation), float64(generation)/7)
	}
	s := testkit.Must(OpenStore(dir))
	for replicate := range b.N {
		check(s.Begin(key, replicate).Append(part))
	}
	check(s.Close())
	f := testkit.Must(Open(dir))
	defer f.Close()
	check(f.WriteTables())
}
