package report

import (
	"fmt"
	"math"

	"patois/core/fit"
	"patois/core/report/table"
)

// Write writes the fit's page, its figures and its tables. It writes all that it can.
func (f *Fit) Write() error {
	tables := append(f.rankingTables(fit.ByLikelihood, math.MaxInt), f.rankingTables(fit.ByAcceptance, math.MaxInt)...)
	files := paperFiles("ranking", tables)
	files[fitFile] = f.settingData().csv()
	files[rankingFile] = f.learnerData().csv()
	files[differencesFile] = f.pairData().csv()
	files[coursesFile] = f.courseData().csv()
	files[easeFile] = f.easeData().csv()

	p := folderPage(f.Folder)
	p.Finding = f.finding()
	p.Notes = f.Notes
	p.Size = fmt.Sprintf("%s, %s scored, %s. Every interval is over chains.",
		Plural(len(f.Chains), "chain"), Plural(f.Items(), "item"), Plural(len(f.Settings)-1, "setting"))
	p.Sections = filter([]section{
		f.likelihoodSection(), f.acceptanceSection(), f.sweepSection(), f.chainSection(), f.easeSection(),
		f.failureSection(),
	}, hasContent)
	return p.write(f.Dir, files, false)
}

func (f *Fit) failureSection() section {
	t := table.Table{Title: "The first failed run of each setting", Header: []string{"setting", "chain", "message"}}
	for _, failure := range head(f.failures(), pageRows) {
		t.Add(failure.Setting, failure.Chain, failure.Message)
	}
	return section{Title: "Failed runs", Folded: filter([]table.Table{t}, hasRows)}
}
