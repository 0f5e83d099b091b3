package results

import (
	"encoding/hex"
	"os"
	"slices"
	"testing"

	"patois/core/record"
	"patois/internal/testkit"
)

func TestAJournalThatReadsAsZerosForAMomentLosesNoRun(t *testing.T) {
	dir := emptyFolder(t, 2)
	storeRuns(dir, 0, 1)
	path := files(dir, journalSuffix)[0]
	data := testkit.Must(os.ReadFile(path))
	for from := range data {
		for _, to := range []int{from + 1, len(data)} {
			zeroed := slices.Clone(data)
			clear(zeroed[from:to])
			overwrite(path, zeroed)
			x := testkit.Must(readIndex(dir))
			overwrite(path, data)
			check(x.refresh())
			if !x.done(key, 0) || !x.done(key, 1) {
				t.Fatalf("zeros from %d to %d lost a run", from, to)
			}
		}
	}
}

// overwrite replaces a file's contents. It is quicker than os.WriteFile, which some file systems sync.
func overwrite(path string, data []byte) {
	file := testkit.Must(os.OpenFile(path, os.O_WRONLY, 0))
	testkit.Must(file.Write(data))
	check(file.Truncate(int64(len(data))))
	check(file.Close())
}

// withChecksums returns a journal in which each entry that fits has the right checksum.
func withChecksums(data []byte) []byte {
	data = slices.Clone(data)
	for rest := data; len(rest) >= frameSize; {
		end := frameSize + int64(order.Uint32(rest))
		if end > int64(len(rest)) {
			break
		}
		order.PutUint32(rest[4:], checksum(rest[frameSize:end]))
		rest = rest[end:]
	}
	return data
}

// finishedRuns reads every run that is done, and fails if that gives an entry of any other run.
func finishedRuns(t *testing.T, x *index) []link {
	var reader cursor
	defer reader.close()
	var runs []link
	for p, ends := range x.ends {
		for at, end := range ends {
			if end.state != record.Done {
				continue
			}
			replicate := p.n*pageSize + at
			err := reader.readEntries(end, func(e entry) error {
				if e.key != p.key || e.replicate != replicate {
					t.Errorf("run %x/%d has an entry of %x/%d", p.key, replicate, e.key, e.replicate)
				}
				return nil
			})
			if err != nil {
				t.Errorf("run %x/%d is done, but: %v", p.key, replicate, err)
			}
			_, _ = reader.readRun(end, 1, func(int, []float64) {}) // it may refuse the notes or the rows
			runs = append(runs, link{p.key, replicate, end.offset})
		}
	}
	return runs
}

// Any bytes give runs that can be read, and none is lost if they were first seen short or with zeros.
func FuzzJournalBytes(f *testing.F) {
	dir := emptyFolder(f, 2)
	storeRuns(dir, 0, 1)
	path := files(dir, journalSuffix)[0]
	failed := testkit.Must(newEntry(key, 1, failureAt(0)))
	failed.previous = noEntry
	sound := failed.appendTo(testkit.Must(os.ReadFile(path)))
	f.Add(sound, false, uint16(entrySize+20), uint16(2*entrySize), uint16(3*entrySize))
	f.Add(sound, true, uint16(0), uint16(0), uint16(len(sound)))
	f.Fuzz(func(t *testing.T, data []byte, repaired bool, zerosFrom, zerosTo, shortSize uint16) {
		if repaired {
			data = withChecksums(data)
		}
		early := slices.Clone(data[:min(len(data), int(shortSize))])
		to := min(len(early), int(zerosTo))
		clear(early[min(to, int(zerosFrom)):to])
		overwrite(path, early)
		followed := testkit.Must(readIndex(dir))
		overwrite(path, data)
		check(followed.refresh())
		for _, run := range finishedRuns(t, testkit.Must(readIndex(dir))) {
			if !followed.done(hex.EncodeToString(run.key[:]), run.replicate) {
				t.Errorf("following the journal lost %+v", run)
			}
		}
	})
}
