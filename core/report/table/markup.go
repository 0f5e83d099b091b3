package table

import (
	"fmt"
	"strings"
)

// Markdown returns the table in GitHub's flavour.
func (t Table) Markdown() string {
	escape := func(text string) string {
		var out strings.Builder
		for _, c := range Plain(text) {
			if strings.ContainsRune("\\`*_[]<>|&~#$!", c) {
				out.WriteByte('\\')
			}
			out.WriteRune(c)
		}
		return out.String()
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n\n| %s |\n|%s\n", escape(t.Title), join(t.Header, escape, " | "), strings.Repeat("---|", len(t.Header)))
	for _, row := range t.Rows {
		fmt.Fprintf(&out, "| %s |\n", join(row, escape, " | "))
	}
	for _, note := range t.Notes {
		fmt.Fprintf(&out, "\n%s\n", escape(note))
	}
	return out.String()
}

// LaTeX returns a table environment that needs no package, with the title and the notes as its caption.
func (t Table) LaTeX() string {
	escape := strings.NewReplacer(
		`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
		`~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
		`[`, `{[}`, `]`, `{]}`, `*`, `{*}`, "--", "-{}-", "−", `$-$`, "±", `$\pm$`, "→", `$\to$`, "…", `\dots{}`,
	)
	text := func(s string) string { return escape.Replace(Plain(s)) }
	stack := func(s string) string {
		if lines := strings.Split(s, "\n"); len(lines) > 1 {
			return `\shortstack[l]{\strut ` + join(lines, text, `\\`) + "}"
		}
		return text(s)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "\\begin{table}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n\\caption{%s}\\medskip\n", join(append([]string{t.Title}, t.Notes...), text, " "))
	fmt.Fprintf(&out, "\\begin{tabular}{%s}\n\\hline\n%s \\\\\n\\hline\n", strings.Repeat("l", len(t.Header)), join(t.Header, stack, " & "))
	for _, row := range t.Rows {
		fmt.Fprintf(&out, "%s \\\\\n", join(row, text, " & "))
	}
	out.WriteString("\\hline\n\\end{tabular}\n\\end{table}\n")
	return out.String()
}

func join(cells []string, escape func(string) string, between string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = escape(cell)
	}
	return strings.Join(escaped, between)
}
