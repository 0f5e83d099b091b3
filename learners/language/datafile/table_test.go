package datafile

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"patois/learners/language"
)

func TestFilesAsPeopleSaveThemReadAsTheCleanFile(t *testing.T) {
	for _, clean := range []sample{
		named("f.txt", "a0 né\tno é\na1 b\t007\n"),
		named("f.csv", "a0 né\tno é\na1 b\t007\n"),
		named("f.csv", "a0 né,no é\na1 b,007\n"),
		named("f.CSV", "meaning;form\na0 né;no é\na1 b;007\n"),
		named("f.tsv", "form\tid\tmeaning\nno é\t1\ta0 né\n007\t2\ta1 b\n"),
		named("f.jsonl", `{"meaning": "a0 né", "form": "no é"}`+"\n"+`{"form": "007", "meaning": ["a1", "b"]}`+"\n"),
	} {
		text := clean.text
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, variant := range []string{
			text, utf16, "\ufeff" + text, norm.NFD.String(text), strings.TrimSuffix(text, "\n"),
			strings.ReplaceAll(text, "\n", "\r\n"),
			strings.ReplaceAll(text, "\n", "\r"),
			"\n" + strings.ReplaceAll(text, "\n", "\n \t\n\n"),
			strings.ReplaceAll(text, "\n", "\t \t\n"),
			"  " + strings.ReplaceAll(text, "\n", "\n  "),
			strings.ReplaceAll(text, "\t", " \t "),
		} {
			named(clean.name, variant).reads(t, "a0 né=no é", "a1 b=007")
		}
	}
}

func TestTablesOfEveryShape(t *testing.T) {
	for _, text := range []string{
		"meaning,form\nred ball,wupa\nblue ball,nepa\n",
		"red ball;wupa\nblue ball;nepa\n",
		"sep=;\nred ball;wupa\nblue ball;nepa\n",
		"My study,\n,\nMeaning , FORM \nred ball, wupa\n,\nblue ball, nepa\n,\n",
		"# Exported today\n\"\",\"form\",\"meaning\"\n\"1\",\"wupa\",\"red\nball\"\n\"2\",\"nepa\",\"blue ball\"\n",
		"red ball,wupa,\nblue ball,nepa,\n",
		"Signal;Meaning;Remarks\nwupa;red ball;a, b\nnepa;blue ball\n",
		"\tmeaning\tform\n0\tred ball\twupa\n1\tblue ball\tnepa\n",
	} {
		named("f.csv", text).reads(t, "red ball=wupa", "blue ball=nepa")
	}
	named("f.csv", "sentence\nyes, sir\nno; sir\n\"a \"\"b\"\"\"\n").reads(t, "yes, sir", "no; sir", `a "b"`)
	named("f.csv", "Title\n\nword\nblick\n").reads(t, "blick")
	named("f.csv", "Title\n\"\"\nword\nblick\n").reads(t, "blick")
	named("f.csv", "yes , sir\nno\nnever\n").reads(t, "yes , sir", "no", "never")
	named("f.csv", "word,rating\nblick,3.5\n").reads(t, "blick")
	named("f.csv", "V;PST,went\n").with(Options{Separator: "comma"}).reads(t, "V;PST=went")
	named("f.json", "[\n {\"text\": \"a\"},\n {\"text\": 12.50}\n]\n").reads(t, "a", "12.50")
}

func TestTextIsReadAsItStands(t *testing.T) {
	named("f.txt", "yes, sir\nno, sir\n\tindented\n\"no\"\n").reads(t, "yes, sir", "no, sir", "indented", `"no"`)
	named("f.tsv", "yes , sir\n").reads(t, "yes , sir")
	named("f.txt", "( ( ) )\n").reads(t, "( ( ) )")
	named("f.txt", "word\nsentence\n").reads(t, "word", "sentence")
	named("f.txt", "word\tpalabra\n").reads(t, "word=palabra")
	named("f.tsv", "a\tb\nmeaning\tform\n").reads(t, "a=b", "meaning=form")
	named("f.txt", "00\ta\n10\tb\n11\tc\n").reads(t, "00=a", "10=b", "11=c")
	named("f.txt", "1\t0101\n2\t11\n").reads(t, "1=0101", "2=11")
	named("f.txt", "\"m 1\"\t\"a , \"\"b\"\"\"\nm\t\" a \"\nm\t\"a\" \"b\"\n").
		reads(t, `m 1=a , "b"`, `m=" a "`, `m="a" "b"`)
}

func TestColumnsAndCounts(t *testing.T) {
	byNumber := Options{Columns: map[string]Column{Form: {Number: 1}, Count: {Number: 2}}}
	named("f.tsv", "a b\t2\nc\t0\nd\t1.0\n").with(byNumber).reads(t, "a b", "a b", "d")
	named("f.tsv", "sentence\tn\na\t2\n").with(byNumber).reads(t, "a", "a")
	firstColumn := Options{Columns: map[string]Column{Form: {Number: 1}}}
	named("f.csv", "verb,n\nwalk,2\nrun,1\n").with(firstColumn).isRefused(t, ":1:", "set header")
	firstColumn.Header = yes
	named("f.csv", "verb,n\nwalk,2\nrun,1\n").with(firstColumn).reads(t, "walk", "run")
	named("f.csv", "Freq,Sentence\n2,a\n").reads(t, "a", "a")
	byName := Options{Columns: map[string]Column{Form: {Name: "Wort"}}}
	named("f.csv", "Liste\nwort;count;meaning\na;2;m\n").with(byName).reads(t, "a")
	named("f.csv", "x,y\nm,a\n").with(Options{Header: yes}).reads(t, "m=a")
	named("f.csv", "meaning,form\n").with(Options{Header: no}).reads(t, "meaning=form")
}

func TestComments(t *testing.T) {
	named("f.txt", "# made by hand\n\n# today\na #\n").reads(t, "a #")
	const boundaries = "# k a t #\n# d o g #\nb i r d #\n"
	named("f.txt", boundaries).with(Options{Comments: no}).reads(t, "# k a t #", "# d o g #", "b i r d #")
	named("f.txt", boundaries).with(Options{Comments: yes}).reads(t, "b i r d #")
	named("f.txt", boundaries).isRefused(t, "f.txt:1:", "comments")
	named("f.txt", "#ab#\n#aabb#\n").isRefused(t, "f.txt:1:", "comments")
	named("f.csv", "a\n # late\n").isRefused(t, "f.csv:2:", "comments")
}

func TestEmpty(t *testing.T) {
	empty := Options{Empty: "ε"}
	named("f.txt", "# top\n\na\n \nb\n").with(empty).reads(t, "ε", "a", "ε", "b")
	named("f.csv", "form\n\"\"\n\na\n").with(empty).reads(t, "ε", "ε", "a")
	named("f.tsv", "m\t\n\n\ta\n").with(empty).reads(t, "m=ε", "ε=a")
}

func TestWhatIsAmbiguousOrBrokenIsRefusedWithItsKey(t *testing.T) {
	for _, c := range []struct{ name, text, line, cause string }{
		{"f.txt", "# nothing\n", "f.txt: ", "has no sentences"},
		{"f.csv", "form\n", "f.csv: ", "has no sentences"},
		{"f.txt", "\na b\nm\tf\n", ":3:", "replace the tabs"},
		{"f.txt", "m\tf\n\nm\t\n", ":3:", "nothing in column"},
		{"f.txt", "m\tf\tg\n", ":1:", "set columns"},
		{"f.tsv", "the dog barks\t12\nthe cat sleeps\t3\n", ":1:", "columns, as in {form: 1, count: 2}"},
		{"f.tsv", "kat\t1e-05\ndog\t.25\nbo\tNA\n", ":1:", "only numbers"},
		{"f.csv", "verb,n\nwalk,12\nrun,3\n", ":1:", "looks like a header, as column 2 has only numbers"},
		{"f.csv", "mood,review\nup,i like it\ndown,it broke\nup,it works\n", ":1:", "several words; set header"},
		{"f.tsv", "nr\tstimulus\n1\tthe dog\n2\ta cat\n", ":1:", "set header to true or false"},
		{"f.csv", "\"\",\"x\"\n\"1\",\"the dog\"\n\"2\",\"a cat\"\n", ":1:", "looks like a header"},
		{"f.txt", "*MOT:\twhere is the ball ?\n", ":1:", "format: chat"},
		{"f.txt", "( (S\n (NP it)))\n", ":1:", "format: trees"},
		{"f.txt", `{"text": "a"}`, ":1:", "format: jsonl"},
		{"f.txt", "1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n", ":1:", "format: conllu"},
		{"f.txt", "meaning,form\nm,a\n", ":1:", "format: csv"},
		{"f.tsv", "m;a\nn;b\n", ":1:", "format: csv"},
		{"f.txt", "sentence\na\n", ":1:", "set header"},
		{"f.tsv", "word\tpalabra\n", ":1:", "set header"},
		{"f.csv", "Details,Values\nmeaning,form\nm,a\n", ":2:", "set header"},
		{"f.csv", "meaning,form\nm,a\nmeaning,form\nn,b\n", ":3:", "repeats the header"},
		{"f.csv", "meaning,Wort\nm,a\n", ":1:", "set columns"},
		{"f.csv", "text,sentence\na,b\n", "f.csv: ", "say which with columns"},
		{"f.csv", "```csv\nword\na\n```\n", ":1:", "Markdown"},
		{"f.csv", "form" + strings.Repeat(",x", maxColumns), ":1:", "1001 columns are past the limit"},
		{"f.csv", "V;PST,went\n", ":1:", "set separator"},
		{"f.csv", "id,form\n1,yes, sir\n", ":2:", "Put quotes"},
		{"f.csv", "id,form\n1,\"open\n2,b\n", ":2:", "not CSV"},
		{"f.csv", "form,count\na,1.000\n", ":2:", "whole number"},
		{"f.csv", "form,count\na,NaN\n", ":2:", "whole number"},
		{"f.csv", "form,count\na,1e9\n", ":2:", "limit"},
		{"f.csv", "form,count\na,1\nb,2\nTotal,3\n", ":4:", "totals"},
		{"f.jsonl", "{\"text\": \"a\"}\n\n{\"text\": \"b\",}\n", ":3:", "JSON"},
		{"f.jsonl", "{\"text\": \"a\"}\n{\"id\": 2}\n", ":2:", "nothing in column"},
		{"f.jsonl", "{\"text\": \"a\"}]\n{\"text\": \"b\"}\n", ":1:", "does not end"},
		{"f.jsonl", `{"sentence_good": "a", "sentence_bad": "b"}`, "f.jsonl: ", `there are "sentence_good"`},
		{"f.txt", strings.Repeat("a ", language.MaxLength+1), ":1:", "10001 tokens is over the limit"},
	} {
		named(c.name, c.text).isRefused(t, c.line, c.cause)
	}
}

func TestNoTwoColumnsHaveOneName(t *testing.T) {
	table, err := Read(named("f.csv", "word,rating,rating\nblick,1,2\n").file(), CorpusLayout, Options{})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "names", []string{table.Name(1), table.Name(2)}, []string{"rating", "column_3"})
}

func TestATableSaysWhatItSkippedAndWhatElseItHas(t *testing.T) {
	layout := Layout{Required: []string{Good, Bad}}
	text := "# top\nTitle\n\nid,Sentence Good,sentence.bad,\n1,a,b,x\n"
	table, err := Read(named("f.csv", text).file(), layout, Options{})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "read as", table.ReadAs(), `CSV with commas (good in "Sentence Good", bad in "sentence.bad")`)
	equal(t, "skipped", table.Skipped.String(), "4 (blank: 1, comments: 1, header: 1, title: 1)")
	equal(t, "others", table.Others(), []int{0, 3})
	equal(t, "name", table.Name(3), "column_4")
	equal(t, "rows", table.Rows, []Row{{5, []string{"1", "a", "b", "x"}}})
}
