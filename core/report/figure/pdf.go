package figure

import (
	"bytes"
	"fmt"
	"math"
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
)

// PDF returns the drawing as a file that depends on no font, as its letters are outlines. The same
// drawing always gives the same bytes.
func (d *Drawing) PDF() ([]byte, error) {
	size := fpdf.SizeType{Wd: d.width.Points(), Ht: d.height.Points()}
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size})
	doc.SetCompression(false)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetLineJoinStyle("round")
	doc.AddPage()
	var out []byte
	for _, m := range d.marks {
		doc.SetAlpha(intensity(m.colour.A), "Normal")
		out = appendNumbers(out[:0], intensity(m.colour.R), intensity(m.colour.G), intensity(m.colour.B))
		if m.text != "" {
			out = m.appendPDFText(out)
		} else {
			out = m.appendPDFPath(out)
		}
		doc.RawWriteBuf(bytes.NewReader(out))
	}
	var file bytes.Buffer
	err := doc.Output(&file)
	return file.Bytes(), err
}

// appendOperator appends an operator of PDF after its operands.
func appendOperator[T ~float64](out []byte, operator string, operands ...T) []byte {
	out = appendNumbers(out, operands...)
	out = append(out, operator...)
	return append(out, ' ')
}

// appendPDFPath and appendPDFText follow the numbers of the mark's colour.
func (m mark) appendPDFPath(out []byte) []byte {
	paint := "f"
	if m.filled {
		out = append(out, "rg "...)
	} else {
		paint = "S"
		out = append(out, "RG "...)
		out = appendOperator(out, "w", m.thickness)
		out = append(out, '[')
		out = appendOperator(out, "] 0 d", m.dashes...)
	}
	for _, step := range m.path {
		switch step.Type {
		case vg.MoveComp:
			out = appendOperator(out, "m", step.Pos.X, step.Pos.Y)
		case vg.LineComp:
			out = appendOperator(out, "l", step.Pos.X, step.Pos.Y)
		case vg.CloseComp:
			out = append(out, "h "...)
		}
	}
	return append(out, paint...)
}

func (m mark) appendPDFText(out []byte) []byte {
	sin, cos := math.Sincos(m.angle)
	scale := m.face.Font.Size.Points() / em
	out = fmt.Appendf(out, "rg q %.4f %.4f %.4f %.4f 0 0 cm ", cos, sin, -sin, cos)
	out = fmt.Appendf(out, "%.5f 0 0 %.5f %.2f %.2f cm\n", scale, scale, m.at.X, m.at.Y)
	for _, c := range m.text {
		out = append(out, outline(m.face.Face, c)...)
	}
	return append(out, 'Q')
}

// em is the size of the font in which outlines are given.
const em = 1000

// outlines remembers each letter of the one font.
var outlines sync.Map

// outline returns the operators that fill a letter at the origin, and move the origin past it.
func outline(face *sfnt.Font, letter rune) []byte {
	known, ok := outlines.Load(letter)
	if ok {
		return known.([]byte)
	}
	// The font is built in and sound, and a letter that it lacks is glyph 0, a box.
	glyph, _ := face.GlyphIndex(nil, letter)
	advance, _ := face.GlyphAdvance(nil, glyph, fixed.I(em), 0)
	segments, _ := face.LoadGlyph(nil, glyph, fixed.I(em), nil)
	var out []byte
	var from fixed.Point26_6 // where the last segment ended
	add := func(operator string, points ...fixed.Point26_6) {
		for _, p := range points {
			out = appendNumbers(out, float64(p.X.Round()), -float64(p.Y.Round()))
			from = p
		}
		out = append(out, operator...)
	}
	cubicControl := func(end, control fixed.Point26_6) fixed.Point26_6 {
		return end.Add(control).Add(control).Div(fixed.I(3))
	}
	for _, s := range segments {
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			add("m ", s.Args[0])
		case sfnt.SegmentOpLineTo:
			add("l ", s.Args[0])
		case sfnt.SegmentOpQuadTo: // a TrueType font has no cubic curves, and PDF no others
			add("c ", cubicControl(from, s.Args[0]), cubicControl(s.Args[1], s.Args[0]), s.Args[1])
		}
	}
	if len(segments) > 0 {
		out = append(out, "f "...)
	}
	out = fmt.Appendf(out, "1 0 0 1 %d 0 cm\n", advance.Round())
	outlines.Store(letter, out)
	return out
}
