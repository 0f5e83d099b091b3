package figure

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
)

// SVG returns the drawing as a file, which can also stand in a page. Its fonts have the same widths.
func (d *Drawing) SVG() []byte {
	out := fmt.Appendf(make([]byte, 0, 1<<14), `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]gpt" height="%[2]gpt" viewBox="0 -%[2]g %[1]g %[2]g" `+
		`font-family="Arial, Helvetica, Liberation Sans, sans-serif" stroke-linejoin="round">`+"\n", d.width, d.height)
	for _, m := range d.marks {
		if m.text != "" {
			out = m.appendSVGText(out)
		} else {
			out = m.appendSVGPath(out)
		}
	}
	return append(out, "</svg>\n"...)
}

func (m mark) appendSVGPath(out []byte) []byte {
	out = append(out, `<path d="`...)
	for _, step := range m.path {
		switch step.Type {
		case vg.MoveComp:
			out = appendNumbers(append(out, 'M'), step.Pos.X, -step.Pos.Y)
		case vg.LineComp:
			out = appendNumbers(out, step.Pos.X, -step.Pos.Y)
		case vg.CloseComp:
			out = append(out, 'Z')
		}
	}
	if m.filled {
		return append(m.appendSVGColour(append(out, '"'), "fill"), "/>\n"...)
	}
	out = appendSVGNumbers(append(out, `" fill="none"`...), "stroke-width", m.thickness)
	if len(m.dashes) > 0 {
		out = appendSVGNumbers(out, "stroke-dasharray", m.dashes...)
	}
	return append(m.appendSVGColour(out, "stroke"), "/>\n"...)
}

func (m mark) appendSVGText(out []byte) []byte {
	out = appendSVGNumbers(appendSVGNumbers(append(out, "<text"...), "x", m.at.X), "y", -m.at.Y)
	out = m.appendSVGColour(appendSVGNumbers(out, "font-size", m.face.Font.Size), "fill")
	if m.angle != 0 {
		out = fmt.Appendf(out, ` transform="rotate(%.4g)"`, -m.angle*180/math.Pi)
	}
	text := bytes.NewBuffer(append(out, '>'))
	_ = xml.EscapeText(text, []byte(m.text)) // a buffer never fails
	return append(text.Bytes(), "</text>\n"...)
}

func (m mark) appendSVGColour(out []byte, attribute string) []byte {
	out = fmt.Appendf(out, ` %s="#%x"`, attribute, []byte{m.colour.R, m.colour.G, m.colour.B})
	if m.colour.A < math.MaxUint8 {
		out = appendSVGNumbers(out, "opacity", vg.Length(m.colour.A)/math.MaxUint8)
	}
	return out
}

func appendSVGNumbers(out []byte, attribute string, numbers ...vg.Length) []byte {
	out = appendNumbers(append(append(append(out, ' '), attribute...), `="`...), numbers...)
	out[len(out)-1] = '"'
	return out
}
