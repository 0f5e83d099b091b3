package report

import (
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/results"
)

//go:embed page.html
var pageTemplate string

const (
	// pageRows bounds a table on the page.
	pageRows = 200
	// maxFigures is the number of figures in a section after which no further measure is drawn.
	maxFigures = 24
	// longestScenario bounds the scenario on the page, in characters.
	longestScenario = 100_000
)

// A page is all that report.html shows.
type page struct {
	Title, Description string
	Finding, Notes     []string
	// Faults are what kept something off the page.
	Faults []error
	// Size says how much work the numbers rest on.
	Size     string
	Sections []section
	// Command, Origin and any Scenario say how to make the page again.
	Command, Origin, Scenario string
}

// A link leads to another page, by a relative address.
type link struct{ Text, Address string }

// A section is a part of the page. An empty one is left out.
type section struct {
	Title, Text string
	Links       []link
	Figures     []*pageFigure
	// Folded tables hold sentences, and open on request.
	Tables, Folded []table.Table
}

// A pageFigure is a chart with its caption.
type pageFigure struct {
	// Name becomes the path of its files, without an extension.
	Name, Caption string
	SVG           template.HTML
	chart         figure.Chart
}

func (f *pageFigure) addToCaption(sentences ...string) {
	f.Caption = strings.Join(append([]string{f.Caption}, sentences...), " ")
}

// Write writes the page, each figure as SVG and PDF, and the rankings. It writes all that it can, and
// the page says what it could not.
func (a *Analysis) Write() error {
	a.loadCurves()
	sections := a.sections()
	files := a.rankingFiles()
	p := folderPage(a.Folder)
	p.Finding = a.finding()
	p.Notes = a.otherNotes()
	p.Size = a.size()
	p.Sections = sections
	p.Faults = slices.Concat(a.faults, p.Faults)
	byEarlierRelease := a.Format < results.Format // its ranking cannot be made again
	return p.write(a.Dir, files, byEarlierRelease)
}

// folderPage starts the page of a results folder, with its name and how to make it again.
func folderPage(f *results.Folder) page {
	p := page{
		Title:       f.Name,
		Description: f.Description,
		Command:     shellCommand(f.Command),
		Origin: fmt.Sprintf("Patois %s on %s. manifest.json has the fingerprints of the plugins and the input files.",
			f.Build, f.Platform),
	}
	scenario, err := os.ReadFile(filepath.Join(f.Dir, results.ScenarioFile))
	if err != nil {
		p.Faults = append(p.Faults, err)
	}
	p.Scenario = table.Shorten(string(scenario), longestScenario)
	return p
}

// size says how large the study is, and what its margins are.
func (a *Analysis) size() string {
	counts := []string{
		Plural(len(a.all), "condition"), Plural(a.Replicates, "replicate"), Plural(a.generations(), "generation"),
	}
	size := strings.Join(counts, ", ") + "."
	if a.Replicates > 1 {
		size += " ± is half a 95% interval over replicates."
	}
	return size
}

// sections starts with those that the finding rests on.
func (a *Analysis) sections() []section {
	overTime := []section{a.geneSection(), a.courseSection()}
	byPart := mapEach(a.divisions(), a.partSection)
	endings := []section{a.endingSection()}
	measured := slices.Concat(overTime, endings, byPart)
	switch {
	case a.sweepsNumber():
		measured = slices.Concat(endings, overTime, byPart)
	case len(a.all) == 1: // the parts' figures stand in for the whole population's
		measured = slices.Concat(overTime[:1], byPart, overTime[1:], endings)
	}
	sections := slices.Concat(
		[]section{a.invasionSection(), a.crossSection(), a.consensusSection()},
		a.rankingSections(),
		a.probeSections(),
		measured,
		[]section{a.trainingSection(), a.numberSection(), a.sampleSection(), a.failureSection()},
	)
	for i := range sections {
		sections[i].Tables = filter(sections[i].Tables, hasRows)
	}
	return filter(sections, hasContent)
}

func hasContent(sec section) bool { return len(sec.Figures)+len(sec.Tables)+len(sec.Folded) > 0 }

// numberSection has how each measure ended. A probe has a section of its own.
func (a *Analysis) numberSection() section {
	sec := section{Title: "In numbers"}
	columns := ofProbe(a.tabulated(), "")
	if len(columns) > 0 {
		sec.Tables = []table.Table{a.overview(columns, layout{rows: pageRows, heading: a.heading})}
	}
	return sec
}

// draw adds the figure's files. The plotting library reports what it cannot draw by panicking.
func (f *pageFigure) draw(files map[string][]byte) (err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	drawing := f.chart.Draw()
	pdf, err := drawing.PDF()
	if err != nil {
		return err
	}
	svg := drawing.SVG()
	files[f.Name+".svg"] = svg
	files[f.Name+".pdf"] = pdf
	f.SVG = template.HTML(svg) // SVG has escaped its text
	return nil
}

// write writes the page as a folder's report, with its figures, its outline and some other files.
// keepStale is that of [replaceFiles].
func (p page) write(dir string, files map[string][]byte, keepStale bool) error {
	outline := Outline{Finding: p.Finding, Figures: []string{}}
	for _, sec := range p.Sections {
		for _, f := range sec.Figures {
			f.Name = freePath(f.Name, files)
			if err := f.draw(files); err != nil {
				p.Faults = append(p.Faults, fmt.Errorf("cannot draw %s: %w", f.Name, err))
				continue
			}
			outline.Figures = append(outline.Figures, f.Name+".svg")
		}
	}
	files[outlineFile] = record.MustMarshal(outline)
	if err := replaceFiles(dir, files, keepStale); err != nil {
		p.Faults = append(p.Faults, err)
	}
	err := results.WriteFile(filepath.Join(dir, results.ReportFile), p.writeHTML)
	return errors.Join(append(p.Faults, err)...)
}

func (p page) writeHTML(w io.Writer) error {
	unbroken := strings.NewReplacer(" ± ", "\u00a0±\u00a0", " = ", "\u00a0=\u00a0")
	functions := template.FuncMap{"capital": capital, "unbroken": unbroken.Replace}
	parsed, err := template.New("page").Funcs(functions).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return parsed.Execute(w, p)
}
