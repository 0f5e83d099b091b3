package scenario

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
)

const paramSchema = `{
	"type": "object", "additionalProperties": false, "$defs": {"small": {"type": "integer", "maximum": 9}},
	"properties": {
		"word": {"type": "string", "default": "x"}, "rate": {"type": "number"}, "flag": {"type": "boolean"},
		"free": {}, "few": {"$ref": "#/$defs/small"}, "maybe": {"type": ["integer", "null"]},
		"either": {"type": ["string", "boolean", "number", "null"], "default": "no"},
		"data": {"type": "array", "items": {"type": "string", "format": "file"}}
	}
}`

const base = "founders: {random: {alphabet: [é, no], length: [1, 2]}}\nlearners:\n  a: {plugin: p}\n"

func load(text string, overrides ...string) (*Scenario, error) {
	return loadWith(paramSchema, text, overrides...)
}

func loadWith(paramSchema, text string, overrides ...string) (*Scenario, error) {
	file, err := Read(Folder{Dir: ".", Shipped: fstest.MapFS{"s.yaml": {Data: []byte(text)}}}, "s.yaml")
	if err != nil {
		return nil, err
	}
	for _, override := range overrides {
		file, err = file.Set(override)
		if err != nil {
			return nil, err
		}
	}
	return file.Check(func(string) (json.RawMessage, error) { return json.RawMessage(paramSchema), nil })
}

func mustLoad(t *testing.T, text string, overrides ...string) *Scenario {
	t.Helper()
	s, err := load(text, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAValueTakesTheTypeThatItsKeyNeeds(t *testing.T) {
	s := mustLoad(t, base, "founders.random.alphabet=[no, on, 1, 007, null, 1.50, ~]",
		"population.size=1e3", "generations=010", "seed=18446744073709551615", "transmission.teachers=all",
		"learners.a.params={word: 007, rate: .5, flag: yes, free: [007, 7, no, true, '7'], maybe: null, data: [1.txt]}")
	p := s.Points[0]
	if want := []string{"no", "on", "1", "007", "null", "1.50", "~"}; !slices.Equal(p.Founders.Random.Alphabet, want) {
		t.Errorf("alphabet %q", p.Founders.Random.Alphabet)
	}
	if p.Population.Size != 1000 || p.Generations != 10 || p.Seed != 1<<64-1 ||
		p.Transmission.Teachers != AllTeachers || p.Population.Interactions != 100 {
		t.Errorf("settings %+v", p.Settings)
	}
	params, _ := json.Marshal(p.Learners["a"].Params)
	want := `{"data":["1.txt"],"either":"no","flag":true,` +
		`"free":["007",7,"no",true,"7"],"maybe":null,"rate":0.5,"word":"007"}`
	if string(params) != want {
		t.Errorf("params %s", params)
	}
	files := s.Files(p, "a")
	if !slices.Equal(files, []FileParam{{"learners.a.params.data", "1.txt"}}) {
		t.Errorf("files %v", files)
	}
}

func TestChangedParamsLeaveOutDefaultsHoweverWritten(t *testing.T) {
	const withDefaults = `{"properties": {
		"word": {"type": "string", "default": "x"}, "rate": {"type": "number"},
		"scale": {"type": "number", "default": 1.0}, "table": {"default": {"x": [1e0, 2.50], "y": 2}}
	}}`
	for params, want := range map[string]string{
		"{}":                               `{}`,
		"{word: x, scale: 1}":              `{}`,
		"{scale: 1e0}":                     `{}`,
		"{table: {y: 2.0, x: [1, 2.5]}}":   `{}`,
		"{scale: 2.0, rate: 1.0, word: y}": `{"rate":1,"scale":2,"word":"y"}`,
		"{table: {x: [1.0, 2.5]}}":         `{"table":{"x":[1,2.5]}}`,
		"{table: {x: [1, 2.5], y: 3e0}}":   `{"table":{"x":[1,2.5],"y":3}}`,
		"{table: {x: ['1', 2.5], y: 2}}":   `{"table":{"x":["1",2.5],"y":2}}`,
	} {
		s, err := loadWith(withDefaults, base, "learners.a.params="+params)
		if err != nil {
			t.Fatal(err)
		}
		got, _ := json.Marshal(s.ChangedParams(s.Points[0], "a"))
		if string(got) != want {
			t.Errorf("%s gives %s, want %s", params, got, want)
		}
	}
}

func TestSweeps(t *testing.T) {
	for sweep, want := range map[string]string{
		"{transmission.noise: [.050, 1e-1], seed: [1_000]}":                    "[[0.05 1000] [0.1 1000]]",
		"{learners.a.params.word: [007, .5], learners.a.params.flag: [yes]}":   "[[007 true] [.5 true]]",
		"{together: [{seed: 010, founders.random.length: [1., '2']}]}":         "[[10 [1, 2]]]",
		"{seed: [3, 1], generations: [5, 6]}":                                  "[[3 5] [3 6] [1 5] [1 6]]",
		"{transmission.noise: {from: 0, to: 0.3, step: 0.1}}":                  "[[0] [0.1] [0.2] [0.3]]",
		"{transmission.noise: {from: 0, to: 1, count: 3}}":                     "[[0] [0.5] [1]]",
		"{learners.a.params.rate: {from: 1e-3, to: 1, count: 4, scale: log}}":  "[[0.001] [0.01] [0.1] [1]]",
		"{population.size: {from: 1, to: 4, count: 7, scale: log}}":            "[[1] [2] [3] [4]]",
		"{together: [{seed: 1, generations: 2}, {generations: 4, seed: 3}]}":   "[[1 2] [3 4]]",
		"{founders.random.length: [[1, 2], [3, 4]], population.mix: [{a: 1}]}": "[[[1, 2] {a: 1}] [[3, 4] {a: 1}]]",
	} {
		var values [][]string
		for _, point := range mustLoad(t, base+"sweep: "+sweep).Points {
			values = append(values, point.Values)
		}
		got := fmt.Sprint(values)
		if got != want {
			t.Errorf("%s gives %s, want %s", sweep, got, want)
		}
	}
	s := mustLoad(t, base+"sweep: {seed: [3, 4], generations: [5, 6]}", "generations=9")
	last := s.Points[len(s.Points)-1]
	if len(s.Points) != 2 || last.Seed != 4 || last.Generations != 9 {
		t.Errorf("setting a swept key leaves %d points, the last %+v", len(s.Points), last.Settings)
	}
	s = mustLoad(t, base+"sweep: {together: [{seed: 1, generations: 2}, {seed: 3, generations: 4}]}", "generations=9")
	last = s.Points[len(s.Points)-1]
	if last.Seed != 3 || last.Generations != 9 {
		t.Errorf("setting a key of listed combinations leaves %+v", last.Settings)
	}
}

func TestAnOverrideThatTheSweepWouldUndoIsRefused(t *testing.T) {
	_, err := load(base+"sweep: {transmission: [{sentences: 1}, {sentences: 2}]}", "transmission.noise=0.1")
	if err == nil || !strings.Contains(err.Error(), "--set transmission.noise=0.1: the sweep over transmission") {
		t.Errorf("got %v", err)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	deep := strings.Repeat("[", 99) + strings.Repeat("]", 99)
	for text, want := range map[string]string{
		"sweep:\n  seed: [1, 2,\n    x]":                        `s.yaml:6: seed: "x" must be a whole number`,
		"sweep: {seed: 3}":                                      "s.yaml:4: sweep: seed needs a list",
		"sweep: {seed: [1, 1]}":                                 "seed has 1 twice",
		"sweep: {seed: [1000, 1_000]}":                          "seed has 1000 twice",
		"description: !include other.txt":                       "s.yaml:4: !include is a YAML tag",
		"sweep: {seed: {from: 1, too: 2}}":                      `sweep.seed: unknown key "too"; did you mean "to"?`,
		"sweep: {seed: {from: 0, to: 9, count: 3, scale: log}}": "from above 0",
		"sweep: {replicates: [1, 2]}":                           "replicates cannot be swept",
		"sweep: {population: [{}], population.size: [1]}":       "overlaps",
		"sweep: {together: [{seed: 1}, {generations: 1}]}":      "the same keys",
		"sweep: {learners.b.params.rate: [1]}":                  `no learner "b"`,
		"  b: {plugin: p, params: {few: 10}}":                   `:4: learners.b.params.few: "10" must be at most 9`,
		"transmission: {noise: .nan}":                           "must be a number",
		"---\nseed: 2":                                          "a second YAML document",
		"x: &x [*x]":                                            "s.yaml:4: ",
		"x: " + deep:                                            "nested 32 deep",
	} {
		_, err := load(base + text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOrdinaryVariantsOfAFileMeanTheSame(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(base)
	clean := mustLoad(t, base).Points[0].Settings
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(base, "\n", "\r\n"),
		"UTF-16":       utf16,
		"white space":  "\n# a comment\n" + strings.ReplaceAll(base, "\n", " \t\n\t\n"),
		"decomposed":   strings.ReplaceAll(base, "é", "e\u0301"),
		"merged":       strings.ReplaceAll(base, "{plugin: p}", "{<<: {plugin: p}, params: }"),
	} {
		s, err := load(text)
		if err != nil || !reflect.DeepEqual(s.Points[0].Settings, clean) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestATagSettlesAType(t *testing.T) {
	s := mustLoad(t, base, `learners.a.params={either: !!str 007, free: [!!str true, !!int "007", !!bool yes, !!str ]}`)
	params, _ := json.Marshal(s.Points[0].Learners["a"].Params)
	if want := `{"either":"007","free":["true",7,true,""],"word":"x"}`; string(params) != want {
		t.Errorf("params %s", params)
	}
}

func TestACurveBelongsBesideANumberHoweverItIsTyped(t *testing.T) {
	s := mustLoad(t, base+"sweep: {transmission.noise: [.1]}\nseed: 1_000\n"+
		"published: [{file: f, label: l, where: {transmission.noise: 0.10, seed: 1e3, learners.a.params.word: 007}}]")
	point := s.Points[0]
	where := point.Published[0].Where
	if where["transmission.noise"] != point.Values[0] || where["seed"] != point.Text("seed") ||
		where["learners.a.params.word"] != "007" {
		t.Errorf("%v is not beside %v with seed %s", where, point.Values, point.Text("seed"))
	}
}

func TestAFaultMayUseAnArgumentTwice(t *testing.T) {
	err := mustLoad(t, base).Points[0].Blame("seed", "%d, or %[1]d", 7)
	if !strings.HasSuffix(err.Error(), "seed: 7, or 7") {
		t.Error(err)
	}
}
