package main

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAProfileFitsAPhoneAndItsLinksLeadToFiles(t *testing.T) {
	ctx := browser(t)
	dir := t.TempDir()
	command := exec.CommandContext(t.Context(), "patois", "profile", "rote", "--out", dir,
		"--tasks", "recursion", "--replicates", "2")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	address := "file://" + filepath.ToSlash(filepath.Join(dir, "report.html"))
	if err := chromedp.Do(ctx, chromedp.Navigate(address)); err != nil {
		t.Fatal(err)
	}
	page, err := chromedp.Run(ctx, chromedp.Evaluate[struct {
		Links             []string
		Figures, Overflow int
	}](`({
		Links: [...document.links].map(link => link.href),
		Figures: [...document.querySelectorAll("svg")].filter(svg => svg.getBoundingClientRect().width > 300).length,
		Overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
	})`))
	if err != nil {
		t.Fatal(err)
	}
	if page.Figures != 1 || page.Overflow > 0 || len(page.Links) != 4 {
		t.Errorf("want one figure, no overflow, and links to two reports, an SVG and a PDF; got %+v", page)
	}
	for _, link := range page.Links {
		target, err := url.Parse(link)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := os.Stat(target.Path); err != nil {
			t.Error(err)
		}
	}
}
