package report

import (
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"patois/core/results"
)

// ReadFinding returns the paragraphs that a folder's page opens with.
func ReadFinding(dir string) ([]string, error) {
	page, err := os.ReadFile(filepath.Join(dir, results.ReportFile))
	if err != nil {
		return nil, err
	}
	block := regexp.MustCompile(`(?s)<div class="finding">.*?</div>`).FindString(string(page))
	paragraphs := []string{}
	for _, match := range regexp.MustCompile(`(?s)<p>(.*?)</p>`).FindAllStringSubmatch(block, -1) {
		text := html.UnescapeString(match[1])
		paragraphs = append(paragraphs, strings.ReplaceAll(text, "\u00a0", " "))
	}
	return paragraphs, nil
}
