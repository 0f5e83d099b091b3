package main

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// reported runs a scenario, and returns the path of its page.
func reported(t *testing.T, scenario string, flags ...string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "scenario.yaml"), []byte(scenario), 0o666); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "patois", "run", dir, "--out", filepath.Join(dir, "out"))
	command.Args = append(command.Args, flags...)
	output, err := command.CombinedOutput()
	if err != nil || strings.Contains(string(output), "incomplete") {
		t.Fatalf("%v\n%s", err, output)
	}
	return filepath.Join(dir, "out", "report.html")
}

func TestAReportOnTenThousandRunsStaysSmall(t *testing.T) {
	page := reported(t, `
replicates: 140
generations: 2
measure_samples: 2
measures: [learnability, grammars]
founders: {state: "0"}
learners:
  a: {plugin: finite-ug, params: {algorithm: memoryless, family: {symmetric: {grammars: 4, similarity: 0.5}}}}
  b: {plugin: finite-ug, params: {algorithm: batch, family: {symmetric: {grammars: 4, similarity: 0.5}}}}
sweep:
  transmission.sentences: {from: 1, to: 6, step: 1}
  transmission.noise: {from: 0, to: 0.5, count: 6}
`)
	data, err := os.ReadFile(page)
	if err != nil || len(data) > 2<<20 || !strings.Contains(string(data), "by sentences and noise") {
		t.Errorf("the page should have heat maps and stay small; it has %d bytes, %v", len(data), err)
	}
}

func TestAFolderOfFormat1OpensAndNamesNoWinner(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../core/results/testdata/format-1")); err != nil {
		t.Fatal(err)
	}
	patois := func(args ...string) string {
		output, err := exec.CommandContext(t.Context(), "patois", args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", args, err, output)
		}
		return strings.Join(strings.Fields(string(output)), " ")
	}
	// The release's own ranking, as its report left it.
	const ranking = "learner,mean\n"
	list := fmt.Sprintf("%08x:ranking.tex", crc32.ChecksumIEEE([]byte(ranking)))
	for name, text := range map[string]string{"ranking.tex": ranking, ".report-files": list} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	patois("report", dir)
	kept, err := os.ReadFile(filepath.Join(dir, "ranking.tex"))
	if string(kept) != ranking {
		t.Errorf("the earlier ranking is now %q: %v", kept, err)
	}
	page, err := os.ReadFile(filepath.Join(dir, "report.html"))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{string(page), patois("compare", dir)} {
		for _, want := range []string{"earlier release", "no winner is named", "--by", "learnability"} {
			if !strings.Contains(text, want) {
				t.Errorf("%q is not in %.2000s", want, text)
			}
		}
	}
	text := patois("compare", dir, "--by", "loss")
	if !strings.Contains(text, "lowest first") {
		t.Errorf("got %s", text)
	}
}

func browser(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal("CI needs chromium:", err)
	} else if err != nil {
		t.Skip("skipped: there is no chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-gpu", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
	)
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(375, 800)); err != nil {
		t.Fatal(err)
	}
	return ctx
}

func TestAReportStandsAloneInABrowser(t *testing.T) {
	const learner, token = `</text><img src=learner>`, `<img/src=token>`
	ctx := browser(t)
	address := "file://" + filepath.ToSlash(reported(t, `
name: <img src=name>
description: <script>document.title = "ran"</script>
replicates: 3
generations: 3
founders: {random: {alphabet: ["`+token+`", b], length: [6, 8]}}
learners: {rote: {plugin: rote}, "`+learner+`": {plugin: ngram}}
`))
	var mutex sync.Mutex
	var requests []string
	err := chromedp.Listen(ctx, func(event any) {
		sent, ok := event.(*network.EventRequestWillBeSent)
		if ok && !strings.HasPrefix(sent.Request.URL, "data:") {
			mutex.Lock()
			defer mutex.Unlock()
			requests = append(requests, sent.Request.URL)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := chromedp.Do(ctx, chromedp.Navigate(address)); err != nil {
		t.Fatal(err)
	}
	page, err := chromedp.Run(ctx, chromedp.Evaluate[struct {
		Title, Text, Labels        string
		Figures, Foreign, Overflow int
	}](`({
		Title: document.title,
		Text: [...document.querySelectorAll("td")].map(cell => cell.textContent).join(),
		Labels: [...document.querySelectorAll("svg text")].map(label => label.textContent).join(),
		Figures: [...document.querySelectorAll("svg")].filter(svg => svg.getBoundingClientRect().width > 300).length,
		Foreign: document.querySelectorAll("img, script").length,
		Overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
	})`))
	if err != nil {
		t.Fatal(err)
	}
	if page.Title != "<img src=name>" || page.Foreign > 0 || !strings.Contains(page.Text, token) ||
		!strings.Contains(page.Labels, learner) {
		t.Errorf("markup did not stay text: %+v", page)
	}
	if page.Figures < 5 || page.Overflow > 0 {
		t.Errorf("on a phone, %d figures fill the width and the page overflows by %d pixels",
			page.Figures, page.Overflow)
	}
	mutex.Lock()
	defer mutex.Unlock()
	if len(requests) != 1 {
		t.Errorf("the page should be the only request; got %q", requests)
	}
}
