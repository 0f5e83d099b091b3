package study

import (
	"errors"

	"patois/core/report"
	"patois/core/results"
	"patois/core/statistics"
)

// ReadJSON returns the result in the folder of a run, a fit or a profile, as the fields of an object.
// Of a profile it has only the folder and the finding. It writes nothing, and starts no plugin.
func ReadJSON(dir string) (map[string]any, error) {
	if isFileIn(dir, report.ProfileFile) && !isFileIn(dir, results.ManifestFile) {
		outline, err := report.ReadOutline(dir)
		return map[string]any{"dir": dir, "finding": outline.Finding}, BadInput(err)
	}
	result, err := Open(dir, statistics.Choice{})
	if errors.Is(err, errIsFit) {
		return readFitJSON(dir)
	}
	if err != nil {
		return nil, err
	}
	defer result.Close()
	return result.JSON(), nil
}

func readFitJSON(dir string) (map[string]any, error) {
	result, err := OpenFit(dir)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	return result.JSON(), nil
}
