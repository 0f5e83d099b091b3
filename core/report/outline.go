package report

import (
	"path/filepath"

	"patois/core/results"
)

// outlineFile holds the [Outline] of a folder's page.
const outlineFile = "outline.json"

// An Outline is what a program needs to show a report without its page.
type Outline struct {
	Finding []string `json:"finding"`
	// Figures has the SVG file of each, in the page's order. They are relative to the folder, with slashes.
	Figures []string `json:"figures"`
}

// ReadOutline returns that of the last report in a folder.
func ReadOutline(dir string) (Outline, error) {
	var outline Outline
	err := results.ReadJSON(filepath.Join(dir, outlineFile), &outline)
	return outline, err
}
