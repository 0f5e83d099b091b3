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
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: d.width.Points(), Ht: d.height.Points()}})
	doc.SetCompression(false)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetLineJoinStyle("round")
	doc.AddPage()
	var out []byte
	for _, m := range d.marks {
		doc.SetAlpha(float64(m.colour.A)/math.MaxUint8, "Normal")
		out = appendNumbers(out[:0], float64(m.colour.R)/math.MaxUint8, float64(m.colour.G)/math.MaxUint8, float64(m.colour.B)/math.MaxUint8)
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

// appendPDFPath and appendPDFText follow the numbers of the mark's colour.
func (m mark) appendPDFPath(out []byte) []byte {
	paint := "f"
	if m.filled {
		out = append(out, "rg "...)
	} else {
		out = append(appendNumbers(append(out, "RG "...), m.thickness), "w ["...)
		out, paint = append(appendNumbers(out, m.dashes...), "] 0 d "...), "S"
	}
	for _, step := range m.path {
		switch step.Type {
		case vg.MoveComp:
			out = append(appendNumbers(out, step.Pos.X, step.Pos.Y), "m "...)
		case vg.LineComp:
			out = append(appendNumbers(out, step.Pos.X, step.Pos.Y), "l "...)
		case vg.CloseComp:
			out = append(out, "h "...)
		}
	}
	return append(out, paint...)
}

func (m mark) appendPDFText(out []byte) []byte {
	sin, cos := math.Sincos(m.angle)
	scale := m.face.Font.Size.Points() / em
	out = fmt.Appendf(out, "rg q %.4f %.4f %.4f %.4f 0 0 cm %.5f 0 0 %.5f %.2f %.2f cm\n", cos, sin, -sin, cos, scale, scale, m.at.X, m.at.Y)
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
	if known, ok := outlines.Load(letter); ok {
		return known.([]byte)
	}
	// The font is built in and sound, and a letter that it lacks is glyph 0, a box.
	glyph, _ := face.GlyphIndex(nil, letter)
	advance, _ := face.GlyphAdvance(nil, glyph, fixed.I(em), 0)
	segments, _ := face.LoadGlyph(nil, glyph, fixed.I(em), nil)
	var out []byte
	var from fixed.Point26_6
	add := func(operator string, points ...fixed.Point26_6) {
		for _, from = range points {
			out = appendNumbers(out, float64(from.X.Round()), -float64(from.Y.Round()))
		}
		out = append(out, operator...)
	}
	third := func(end, control fixed.Point26_6) fixed.Point26_6 {
		return end.Add(control).Add(control).Div(fixed.I(3))
	}
	for _, s := range segments {
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			add("m ", s.Args[0])
		case sfnt.SegmentOpLineTo:
			add("l ", s.Args[0])
		case sfnt.SegmentOpQuadTo: // a TrueType font has no cubic curves, and PDF no others
			add("c ", third(from, s.Args[0]), third(s.Args[1], s.Args[0]), s.Args[1])
		}
	}
	if len(segments) > 0 {
		out = append(out, "f "...)
	}
	out = fmt.Appendf(out, "1 0 0 1 %d 0 cm\n", advance.Round())
	outlines.Store(letter, out)
	return out
}
