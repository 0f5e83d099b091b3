package results

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"patois/core/record"
	"patois/internal/testkit"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// storedFolder opens a copy of a fixture. Fixtures are never made again: they stand for the folders
// that users have.
func storedFolder(t *testing.T, fixture string) *Folder {
	dir := t.TempDir()
	check(os.CopyFS(dir, os.DirFS(filepath.Join("testdata", fixture))))
	f := testkit.Must(Open(dir))
	t.Cleanup(f.Close)
	return f
}

// contents returns every file of a folder, by its path there.
func contents(dir string) map[string]string {
	files := map[string]string{}
	check(fs.WalkDir(os.DirFS(dir), ".", func(path string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			files[path] = string(testkit.Must(os.ReadFile(filepath.Join(dir, path))))
		}
		return err
	}))
	return files
}

func TestStoredFoldersGiveTheirTablesAndAreLeftAsTheyAre(t *testing.T) {
	for _, path := range testkit.Must(filepath.Glob("testdata/format-*")) {
		f := storedFolder(t, filepath.Base(path))
		check(os.Remove(filepath.Join(f.Dir, GenerationsFile)))
		check(os.Remove(filepath.Join(f.Dir, CurvesFile)))
		check(f.WriteTables())
		got := contents(f.Dir)
		if !maps.Equal(got, contents(path)) {
			t.Errorf("%s has changed. Its tables are now:\n%s\n%s", path, got[GenerationsFile], got[CurvesFile])
		}
	}
}

func TestFormat1KeepsItsDetails(t *testing.T) {
	f := storedFolder(t, "format-1-mix")
	run := testkit.Must(f.Read(f.Conditions[0], 0, nil))
	if len(run.Details) != 3 || run.Seconds <= 0 {
		t.Fatalf("the first run is %+v", run)
	}
	probed := run.Details[1]
	if probed.Generation != 1 || len(probed.Sample) != 12 || len(probed.Curve) != 2 || probed.Mistakes["early"] == nil {
		t.Errorf("the probed generation has %+v", probed)
	}
}

func TestFormat1ColumnsAreDeclared(t *testing.T) {
	c := storedFolder(t, "format-1-mix").Conditions[0]
	if c.Source != record.FromGrammar || c.RecordEvery != 2 || c.Generations != 3 || c.Founders["net"] != 2 {
		t.Errorf("the experiment is %+v", c.Experiment)
	}
	share := record.Share
	for _, want := range []record.Column{
		{Name: "coherence", Measure: "coherence", Unit: share, Better: record.Higher},
		{Name: "diversity_ceiling", Measure: "diversity", Variant: record.Ceiling, Unit: record.Bits},
		{Name: "share.net", Measure: "shares", Subject: "net", Unit: share},
		{Name: "overacceptance.rote", Measure: "overacceptance", Subject: "rote", Unit: share, Better: record.Lower},
		{
			Name: "taught.net.overacceptance", Measure: "overacceptance", Variant: record.Taught, Subject: "net",
			Unit: share, Better: record.Lower, Generations: []int{3},
		},
		{
			Name: "early.bad_accepted_unseen", Measure: "bad_accepted", Probe: "early", Variant: record.Unseen,
			Unit: share, Better: record.Lower, Generations: []int{1}, Definition: "early",
		},
	} {
		got := c.Columns[c.Columns.Index(want.Name)]
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
	}
}

func TestParquetHasTheCellsOfTheCSV(t *testing.T) {
	f := storedFolder(t, "format-1")
	f.Parquet = true
	check(f.WriteTables())
	reader := parquet.NewReader(bytes.NewReader(testkit.Must(os.ReadFile(filepath.Join(f.Dir, ParquetFile)))))
	got := [][]string{nil}
	for _, field := range reader.Schema().Fields() {
		got[0] = append(got[0], field.Name())
	}
	rows := make([]parquet.Row, reader.NumRows())
	n, err := reader.ReadRows(rows)
	if n != len(rows) {
		t.Fatal(n, err)
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, value := range row {
			if value.Kind() == parquet.Double {
				cells[i] = fmt.Sprintf("%.12g", value.Double())
			} else if !value.IsNull() {
				cells[i] = value.String()
			}
		}
		got = append(got, cells)
	}
	text := testkit.Must(os.ReadFile(filepath.Join(f.Dir, GenerationsFile)))
	want := testkit.Must(csv.NewReader(bytes.NewReader(text)).ReadAll())
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAColumnKeepsItsValuesInParquet(t *testing.T) {
	for values, want := range map[string]Type{
		"1 -20": Whole, "1 0.5 1e-3": Real,
		"1 007": Text, "1 all": Text, "1 Inf": Text, "1 [3,4]": Text, "1 18446744073709551615": Text,
	} {
		got := TypeOf(strings.Fields(values))
		if got != want {
			t.Errorf("%s have the type %d, want %d", values, got, want)
		}
	}
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	got := string(Line([]string{"=1+1", " @x", "-0.5", "-x", `a,"b"`, "é"}))
	want := `'=1+1,' @x,-0.5,'-x,"a,""b""",é`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	var line []byte
	for _, cell := range []string{"=1+1", " @x", "-0.5", "-x", `a,"b"`, "é"} {
		line = AppendText(append(line, ','), cell)
	}
	if string(line[1:]) != want {
		t.Errorf("a cell at a time, got %s, want %s", line[1:], want)
	}
}

func FuzzNumbersAreWrittenTo12Digits(f *testing.F) {
	for _, x := range []float64{
		0, math.Copysign(0, -1), 1, -3, 0.1, 1.0 / 3, 999999999999, 1e12, 123456789012345, 1e-5,
		math.Inf(-1), math.Inf(1), math.NaN(),
	} {
		f.Add(x)
	}
	f.Fuzz(func(t *testing.T, x float64) {
		got := string(AppendNumber(nil, x))
		want := strings.NewReplacer("NaN", "", "+Inf", "Inf").Replace(fmt.Sprintf("%.12g", x))
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	own := errors.New("no more")
	path := filepath.Join(dir, "table")
	check(os.WriteFile(path, []byte("old"), 0o600))
	err := WriteFile(path, func(w io.Writer) error {
		testkit.Must(w.Write(make([]byte, 1<<20)))
		return own
	})
	kept := testkit.Must(os.ReadFile(path))
	if !errors.Is(err, own) || string(kept) != "old" || len(testkit.Must(os.ReadDir(dir))) != 1 {
		t.Errorf("got %v, and the files %v", err, testkit.Must(os.ReadDir(dir)))
	}
}
