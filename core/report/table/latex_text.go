package table

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// latexSymbols has the characters that plain LaTeX can print, but not as they are typed.
var latexSymbols = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '<': `\textless{}`, '>': `\textgreater{}`,
	'|': `\textbar{}`, '[': `{[}`, ']': `{]}`, '*': `{*}`, '"': `\texttt{\char34}`, '`': "\\`{}",
	'−': `$-$`, '±': `$\pm$`, '×': `$\times$`, '→': `$\to$`, '≤': `$\leq$`, '≥': `$\geq$`, '…': `\dots{}`,
	'–': `\textendash{}`, '—': `\textemdash{}`, '‘': "{`}", '’': `{'}`, '“': "{``}", '”': `{''}`, '\u00a0': `~`,
	'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`,
	'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`,
	'α': `$\alpha$`, 'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\varepsilon$`, 'ζ': `$\zeta$`,
	'η': `$\eta$`, 'θ': `$\theta$`, 'ι': `$\iota$`, 'κ': `$\kappa$`, 'λ': `$\lambda$`, 'μ': `$\mu$`, 'µ': `$\mu$`,
	'ν': `$\nu$`, 'ξ': `$\xi$`, 'ο': `$o$`, 'π': `$\pi$`, 'ρ': `$\rho$`, 'ς': `$\varsigma$`, 'σ': `$\sigma$`,
	'τ': `$\tau$`, 'υ': `$\upsilon$`, 'φ': `$\varphi$`, 'χ': `$\chi$`, 'ψ': `$\psi$`, 'ω': `$\omega$`,
	'Γ': `$\Gamma$`, 'Δ': `$\Delta$`, 'Θ': `$\Theta$`, 'Λ': `$\Lambda$`, 'Ξ': `$\Xi$`, 'Π': `$\Pi$`,
	'Σ': `$\Sigma$`, 'Υ': `$\Upsilon$`, 'Φ': `$\Phi$`, 'Ψ': `$\Psi$`, 'Ω': `$\Omega$`,
}

// latexAccents has the command for each combining accent that plain LaTeX has.
var latexAccents = map[rune]string{
	'\u0300': "\\`", '\u0301': `\'`, '\u0302': `\^`, '\u0303': `\~`, '\u0304': `\=`, '\u0306': `\u`, '\u0307': `\.`,
	'\u0308': `\"`, '\u030a': `\r`, '\u030b': `\H`, '\u030c': `\v`, '\u0323': `\d`, '\u0327': `\c`,
}

// latexCharacter returns the LaTeX that prints c with no package, if there is any.
func latexCharacter(c rune) (string, bool) {
	if symbol, known := latexSymbols[c]; known {
		return symbol, true
	}
	if c < unicode.MaxASCII {
		return string(c), true
	}
	parts := []rune(norm.NFD.String(string(c)))
	if len(parts) != 2 || parts[0] >= unicode.MaxASCII || !unicode.IsLetter(parts[0]) {
		return "", false
	}
	accent, known := latexAccents[parts[1]]
	return accent + "{" + string(parts[0]) + "}", known
}

// printable returns text on one line, with each character that LaTeX cannot print as its code: <U+8A00>.
func printable(text string) string {
	var out strings.Builder
	for _, c := range Plain(text) {
		_, known := latexCharacter(c)
		if known {
			out.WriteRune(c)
		} else {
			fmt.Fprintf(&out, "<%U>", c)
		}
	}
	return out.String()
}

// latexText returns the LaTeX of printable text.
func latexText(text string) string {
	var out strings.Builder
	var previous rune
	for _, c := range text {
		if c == previous && (c == '-' || c == '\'') {
			out.WriteString("{}") // or the two would be one dash, or one quotation mark
		}
		character, _ := latexCharacter(c)
		out.WriteString(character)
		previous = c
	}
	return out.String()
}

// latexParagraph returns the LaTeX of any text, in which a line may end inside a long word.
func latexParagraph(text string) string {
	const longestWord = 12 * em
	words := strings.Split(printable(text), " ")
	for i, word := range words {
		words[i] = join(wrap(word, longestWord), latexText, `\hspace{0pt}`)
	}
	return strings.Join(words, " ")
}

// em is the unit of widths in print, in hundredths.
const em = 100

// printedWidth returns at least the width of printable text, in LaTeX's own font.
func printedWidth(text string) int {
	width := 0
	for _, c := range text {
		switch {
		case strings.ContainsRune("fijl.,:;'![]-", c):
			width += 34
		case strings.ContainsRune(" rst()", c):
			width += 40
		case strings.ContainsRune("0123456789acegz", c):
			width += 50
		case strings.ContainsRune("bdhknopquvxy_", c):
			width += 56
		case c < unicode.MaxASCII && c != 'M' && c != 'W', c == '−', c == '±':
			width += 84
		case c == '…':
			width += 134
		default:
			width += 120
		}
	}
	return width
}

// wrap breaks printable text into lines of at most some width, at a space if the line has one.
func wrap(text string, width int) []string {
	var lines []string
	start := 0
	for i, c := range text {
		end := i + len(string(c))
		if i == start || printedWidth(text[start:end]) <= width {
			continue
		}
		next := i
		space := strings.LastIndexByte(text[start:end], ' ')
		if space > 0 {
			next = start + space + 1
		}
		lines = append(lines, strings.TrimRight(text[start:next], " "))
		start = next
	}
	return append(lines, text[start:])
}
