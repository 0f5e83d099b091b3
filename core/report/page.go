package report

import (
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/results"
)

//go:embed page.html
var pageTemplate string

// maxFigures is the number of figures in a section after which no further measure is drawn.
const maxFigures = 24

// A section is a part of the page. An empty one is left out.
type section struct {
	Title, Text string
	Figures     []*exhibit
	// Folded tables hold sentences, and open on request.
	Tables, Folded []table.Table
}

// An exhibit is a figure on the page.
type exhibit struct {
	// Name becomes the path of its files, without an extension.
	Name, Caption string
	SVG           template.HTML
	chart         figure.Chart
}

// sections starts with those that the finding rests on.
func (s *Study) sections() []section {
	courses := section{Title: "Over generations"}
	for _, column := range s.measures() {
		if len(courses.Figures) < maxFigures {
			courses.Figures = append(courses.Figures, s.overTime(column)...)
		}
	}
	courses.Figures = append(courses.Figures, s.grammarsOverTime()...)
	if len(s.histories) < len(s.Experiments) {
		courses.Text = fmt.Sprintf("These figures show an even spread of the %d conditions. %s has them all.", len(s.all), results.GenerationsFile)
	}
	endings := section{Title: "Across conditions", Figures: s.endings()}
	measured := []section{courses, endings}
	if len(numeric(s.factors)) > 0 {
		slices.Reverse(measured)
	}

	columns := slices.DeleteFunc(slices.Clone(s.columns), func(column string) bool {
		return s.elsewhere(column) || s.redundant(column) || s.score(column) != ""
	})
	numbers := section{Title: "In numbers"}
	if len(columns) > 0 {
		numbers.Tables = []table.Table{s.overview(columns, pageRows, false)}
	}
	sections := slices.Concat(
		[]section{s.invasionSection(), s.crossSection(), s.rankingSection()}, s.probeSections(), measured,
		[]section{{Title: "Training", Figures: s.training()}, numbers, s.sampleSection(), s.failureSection()})
	for i := range sections {
		sections[i].Tables = slices.DeleteFunc(sections[i].Tables, func(t table.Table) bool { return t.Rows == nil })
	}
	return slices.DeleteFunc(sections, func(sec section) bool { return len(sec.Figures)+len(sec.Tables)+len(sec.Folded) == 0 })
}

// Write writes the page, each figure as SVG and PDF, and the ranking. It writes all that it can, and
// the page says what it could not.
func (s *Study) Write() error {
	s.loadCurves()
	sections, files := s.sections(), map[string][]byte{}
	if s.Comparison != nil {
		files = s.rankingFiles()
	}
	unsafe := regexp.MustCompile(`[^\pL\pN_.]+`)
	for _, sec := range sections {
		for _, e := range sec.Figures {
			stem := []rune(strings.ToLower(unsafe.ReplaceAllString(e.Name, "-")))
			base := path.Join(figuresFolder, strings.Trim(string(stem[:min(len(stem), 48)]), "-."))
			e.Name = base
			for n := 2; files[e.Name+".svg"] != nil || e.Name == figuresFolder; n++ {
				e.Name = path.Join(figuresFolder, path.Base(base)+"-"+strconv.Itoa(n))
			}
			if err := e.draw(files); err != nil {
				s.faults = append(s.faults, fmt.Errorf("cannot draw %s: %w", e.Name, err))
			}
		}
	}
	if err := replaceFiles(s.Dir, files); err != nil {
		s.faults = append(s.faults, err)
	}
	err := results.WriteFile(filepath.Join(s.Dir, results.ReportFile), func(w io.Writer) error { return s.page(w, sections) })
	return errors.Join(append(s.faults, err)...)
}

// draw adds the figure's files. The plotting library reports what it cannot draw by panicking.
func (e *exhibit) draw(files map[string][]byte) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	drawing := e.chart.Draw()
	svg := drawing.SVG()
	pdf, err := drawing.PDF()
	if err == nil {
		e.SVG, files[e.Name+".svg"], files[e.Name+".pdf"] = template.HTML(svg), svg, pdf // SVG has escaped its text
	}
	return err
}

func (s *Study) page(w io.Writer, sections []section) error {
	const longestScenario = 100_000
	scenario, err := os.ReadFile(filepath.Join(s.Dir, results.ScenarioFile))
	if err != nil {
		s.faults = append(s.faults, err)
	}
	unbroken := strings.NewReplacer(" ± ", "\u00a0±\u00a0", " = ", "\u00a0=\u00a0")
	page, err := template.New("page").Funcs(template.FuncMap{"capital": capital, "unbroken": unbroken.Replace}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Manifest": s.Manifest, "Finding": s.finding(), "Sections": sections, "Faults": s.faults,
		"Size":    fmt.Sprintf("%s, %s, %s", Plural(len(s.all), "condition"), Plural(s.Replicates, "replicate"), Plural(s.generations(), "generation")),
		"Command": shellCommand(s.Command), "Scenario": table.Shorten(string(scenario), longestScenario),
	})
}
