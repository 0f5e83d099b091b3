package results

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"errors"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"patois/core/record"
	"patois/internal/testkit"
)

func snapshotOf(descriptions ...string) *record.Snapshot {
	yieldAll := func(yield func(string, error) bool) {
		for _, description := range descriptions {
			if !yield(description, nil) {
				return
			}
		}
	}
	return &record.Snapshot{Kinds: make([]int, len(descriptions)), Descriptions: yieldAll}
}

// texts returns the descriptions of a snapshot, and then of those before it.
func texts(snapshot *record.Snapshot) ([]string, error) {
	var all []string
	for ; snapshot != nil; snapshot = snapshot.Previous {
		for description, err := range snapshot.Descriptions {
			if err != nil {
				return nil, err
			}
			all = append(all, description)
		}
	}
	return all, nil
}

// checkpoint stores the first half of run 0, and tries to save its speakers.
func checkpoint(dir string, snapshot *record.Snapshot) error {
	s := testkit.Must(OpenStore(dir))
	log := s.Begin(key, 0)
	check(log.Append(half(0, 0)))
	err := log.Save(snapshot)
	check(s.Close())
	return err
}

func checkpointedFolder(t testing.TB) string {
	dir := emptyFolder(t, 1)
	check(checkpoint(dir, snapshotOf("a grammar")))
	return dir
}

func savedSnapshot(dir string) *record.Snapshot {
	snapshot, _ := testkit.Must(readIndex(dir)).furthest(key, 0)
	return snapshot
}

func TestBothGenerationsReadBackAsTheyWere(t *testing.T) {
	dir := emptyFolder(t, 1)
	want := []string{"", "two\nlines\r\n", `"α" \n <`, strings.Repeat("long", 1<<14)}
	snapshot := snapshotOf(want[:2]...)
	snapshot.Previous = snapshotOf(want[2:]...)
	check(checkpoint(dir, snapshot))
	got := testkit.Must(texts(savedSnapshot(dir)))
	if !slices.Equal(got, want) {
		t.Errorf("got %.20q", got)
	}
}

func TestACheckpointOutlivesAFailureButNotItsRun(t *testing.T) {
	dir := checkpointedFolder(t)
	attempt(dir, failureAt(1))
	earlier := attempt(dir)
	if len(earlier.Snapshots) != 1 || testkit.Must(texts(earlier.Snapshots[0]))[0] != "a grammar" ||
		!earlier.Has(0, 0) {
		t.Fatalf("resumed from %+v", earlier)
	}
	attempt(dir, half(0, 0), half(0, 1))
	left := files(dir, speakersSuffix)
	if len(doneRuns(t, dir)) != 1 || len(left) > 0 {
		t.Errorf("the run is not done, or has left %v", left)
	}
}

func TestACheckpointWithoutItsJournalGivesNoRows(t *testing.T) {
	for name, spoil := range map[string]func(path string) error{
		"gone": os.Remove,
		"cut":  func(path string) error { return os.Truncate(path, entrySize-1) },
	} {
		dir := checkpointedFolder(t)
		check(spoil(files(dir, journalSuffix)[0]))
		earlier := attempt(dir)
		if len(earlier.Rows) > 0 {
			t.Errorf("a journal that is %s gave %+v", name, earlier)
		}
	}
}

func TestDamagedSpeakersAreNeverReadAsOthers(t *testing.T) {
	dir := checkpointedFolder(t)
	path := files(dir, speakersSuffix)[0]
	data := testkit.Must(os.ReadFile(path))
	x := testkit.Must(readIndex(dir))
	checked, soundEnd := x.furthest(key, 0)
	for at := range data {
		flipped := slices.Clone(data)
		flipped[at] ^= 0x10
		for _, damaged := range [][]byte{flipped, data[:at]} {
			overwrite(path, damaged)
			snapshot, end := x.furthest(key, 0)
			if snapshot != nil && (end != soundEnd || testkit.Must(texts(snapshot))[0] != "a grammar") {
				t.Fatalf("damage at %d gave %+v", at, snapshot)
			}
			got, err := texts(checked)
			if err == nil && !slices.Equal(got, []string{"a grammar"}) {
				t.Fatalf("damage at %d, after the file was checked, gave %q", at, got)
			}
		}
	}
}

func TestReplacedSpeakersAreNotReadAsTheEarlierOnes(t *testing.T) {
	dir := checkpointedFolder(t)
	earlier := savedSnapshot(dir)
	check(checkpoint(dir, snapshotOf("a later grammar")))
	got, err := texts(earlier)
	if err == nil {
		t.Errorf("got %q", got)
	}
}

func TestAFailedCheckpointLeavesTheLastOne(t *testing.T) {
	dir := checkpointedFolder(t)
	broken := snapshotOf("unread")
	broken.Descriptions = func(yield func(string, error) bool) { yield("", os.ErrClosed) }
	err := checkpoint(dir, broken)
	if !errors.Is(err, os.ErrClosed) {
		t.Errorf("a failure to describe gave %v", err)
	}

	defer func(usual uint64) { spareBytes = usual }(spareBytes)
	spareBytes = math.MaxUint64
	err = checkpoint(dir, snapshotOf("large"))
	if err == nil || !strings.Contains(err.Error(), "nearly full") {
		t.Errorf("a full disk gave %v", err)
	}
	if testkit.Must(texts(savedSnapshot(dir)))[0] != "a grammar" || len(files(dir, unfinishedSuffix)) > 0 {
		t.Errorf("the folder has %v", files(dir, ""))
	}
}

func TestSpeakersAreNeverAllInMemory(t *testing.T) {
	const speakers, each = 256, 1 << 16
	liveBytes := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := liveBytes()
	expectLittle := func(doing string, place int) {
		if place%64 != 63 {
			return
		}
		held := liveBytes() - before
		if held > speakers*each/4 {
			t.Fatalf("%s holds %d bytes at speaker %d", doing, held, place)
		}
	}
	dir := emptyFolder(t, 1)
	describe := func(yield func(string, error) bool) {
		for place := range speakers {
			expectLittle("saving", place)
			if !yield(rand.Text()+strings.Repeat("x", each), nil) {
				return
			}
		}
	}
	check(checkpoint(dir, &record.Snapshot{Kinds: make([]int, speakers), Descriptions: describe}))
	read := 0
	for _, err := range savedSnapshot(dir).Descriptions {
		check(err)
		expectLittle("reading", read)
		read++
	}
	if read != speakers {
		t.Errorf("read %d speakers", read)
	}
}

func FuzzSpeakersAreReadOrRefused(f *testing.F) {
	const header = `{"Key":"` + key + `","Snapshot":{"Generation":1,"Kinds":[0],"Previous":{"Kinds":[1]}}}`
	f.Add([]byte(header + "\n\"a\"\n\"b\"\n"))
	f.Add([]byte(header + "\n[\n"))
	dir := checkpointedFolder(f)
	path := files(dir, speakersSuffix)[0]
	f.Fuzz(func(t *testing.T, lines []byte) {
		var file bytes.Buffer
		compressor := testkit.Must(gzip.NewWriterLevel(&file, gzip.NoCompression))
		testkit.Must(compressor.Write(lines))
		check(compressor.Close())
		overwrite(path, file.Bytes())
		snapshot := savedSnapshot(dir)
		got, err := texts(snapshot)
		places := 0
		for ; snapshot != nil; snapshot = snapshot.Previous {
			places += len(snapshot.Kinds)
		}
		if err == nil && len(got) != places {
			t.Errorf("%d places have the descriptions %q", places, got)
		}
	})
}
