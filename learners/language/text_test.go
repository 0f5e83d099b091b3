package language

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"patois/internal/testkit"
	"patois/learners/random"
)

// variants returns a file as people save it.
func variants(clean string) map[string]string {
	utf16 := func(order unicode.Endianness) string {
		encoder := unicode.UTF16(order, unicode.UseBOM).NewEncoder()
		return testkit.Must(encoder.String(strings.ReplaceAll(clean, "\n", "\r\n")))
	}
	return map[string]string{
		"BOM":             "\ufeff" + clean,
		"joined files":    "\ufeff" + strings.Replace(clean, "\n", "\n\ufeff", 1),
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"no last newline": strings.TrimSuffix(clean, "\n"),
		"blank lines":     "\n" + strings.ReplaceAll(clean, "\n", "\n \t\n\n"),
		"comments":        "# first\n" + strings.ReplaceAll(clean, "\n", "\n  # it's\there\n"),
		"trailing tabs":   strings.ReplaceAll(clean, "\n", "\t \t\n"),
		"indented":        "  " + strings.ReplaceAll(clean, "\n", "\n  "),
		"padded tabs":     strings.ReplaceAll(clean, "\t", " \t "),
		"decomposed":      norm.NFD.String(clean),
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// refused checks that err is a FileError whose message begins with want.
func refused(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*FileError](err); !ok || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func show(utterances []*Utterance) (lines []string) {
	for _, u := range utterances {
		lines = append(lines, strings.TrimPrefix(string(u.Meaning+"\t"+u.Form), "\t"))
	}
	return lines
}

func TestVariantsReadAsTheCleanFile(t *testing.T) {
	for name, text := range variants("S -> Été\t'007'\nÉté -> 'né' | \"no\"\n") {
		sentences, _ := testkit.Must(ReadGrammar(name, []byte(text), "")).Sentences(9)
		equal(t, name, show(sentences), []string{"no 007", "né 007"})
	}
}

func TestTextRefusesWhatIsNotText(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\n\r\ncaf\xe9\r\n":   "f:3: this is not UTF-8",
		"\ufeffa\ncaf\xe9":       "f:2: this is not UTF-8",
		"a\x00\n\x00b\x00\n\x00": "f:1: this is not UTF-8",
	} {
		_, err := Text("f", []byte(text))
		refused(t, err, want)
	}
	_, err := Text("f", make([]byte, MaxFileSize+1))
	refused(t, err, "f: the file is larger than the limit of 1024 MiB")
}

func TestTokenise(t *testing.T) {
	equal(t, "words", Tokenise(" a  b\u3000New\u00a0York \u00a0 c\u00a0", false), "a b New York c")
	equal(t, "letters", Tokenise("ab\u00a0c q\u0323\u0307की", true), "a b c q\u0323\u0307 की")
	equal(t, "nothing", Tokenise(" \t", true), "")
}

func TestCorpus(t *testing.T) {
	common, rare := &Utterance{Meaning: "m2 x", Form: "b a"}, &Utterance{Meaning: "m1", Form: "c"}
	corpus := &Corpus{Utterances: []*Utterance{common, rare, common, common}}
	equal(t, "tokens", corpus.Tokens(), []string{"a", "b", "c"})
	equal(t, "meaning tokens", corpus.MeaningTokens(), []string{"m1", "m2", "x"})
	checkShares(t, corpus.Sample, map[string]float64{"m2 x\tb a": 0.75, "m1\tc": 0.25})
}

// checkShares allows each share five standard errors.
func checkShares(t *testing.T, sample func(*random.Stream) (*Utterance, error), want map[string]float64) {
	t.Helper()
	const n = 40_000
	rng, got := random.New(1), map[string]float64{}
	for range n {
		got[show([]*Utterance{testkit.Must(sample(rng))})[0]] += 1.0 / n
	}
	for line, p := range want {
		if math.Abs(got[line]-p) > 5*math.Sqrt(p*(1-p)/n) {
			t.Errorf("%q has the share %.4f, want %.4f", line, got[line], p)
		}
	}
}
