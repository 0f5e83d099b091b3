package results

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"patois/internal/testkit"
)

func TestAppendsToALogTakeTurns(t *testing.T) {
	path := filepath.Join(t.TempDir(), LogFile)
	const length = 3000
	var writers sync.WaitGroup
	for _, letter := range []string{"a", "b", "c", "d"} {
		// A byte at a time, an append is no more atomic than on NFS.
		line := iotest.OneByteReader(strings.NewReader(strings.Repeat(letter, length) + "\n"))
		writers.Go(func() { check(AppendLog(path, line)) })
	}
	writers.Wait()
	lines := strings.Fields(string(testkit.Must(os.ReadFile(path))))
	for _, line := range lines {
		if len(lines) != 4 || line != strings.Repeat(line[:1], length) {
			t.Fatalf("%d lines, one of them %.80q", len(lines), line)
		}
	}
}

func TestWhatPluginsPrintIsLoggedSoonAndAtTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := PluginLog{Path: filepath.Join(t.TempDir(), LogFile)}
		expect := func(want string) {
			t.Helper()
			got := string(testkit.Must(os.ReadFile(log.Path)))
			if got != want {
				t.Errorf("the log has %q, want %q", got, want)
			}
		}
		testkit.Must(log.Write([]byte("one\n")))
		time.Sleep(time.Second)
		expect("one\n")
		testkit.Must(log.Write([]byte("two\n")))
		log.close()
		expect("one\ntwo\n")
	})
}
