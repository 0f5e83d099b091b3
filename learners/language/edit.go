package language

// An Edit takes some tokens out of a phrase at a position, from 0, and puts others there instead.
type Edit struct {
	Position, Removed int
	Inserted          Phrase
}

// Apply returns p with the edit made.
func (e Edit) Apply(p Phrase) Phrase {
	const usualBytes = 128
	return Phrase(e.appendTo(make([]byte, 0, usualBytes), p))
}

// appendTo writes p, with the edit made, to an empty text.
func (e Edit) appendTo(text []byte, p Phrase) []byte {
	before, rest := p.cut(e.Position)
	_, after := rest.cut(e.Removed)
	text = appendPhrase(text, before)
	text = appendPhrase(text, e.Inserted)
	return appendPhrase(text, after)
}

// appendPhrase adds the tokens of p to those of text.
func appendPhrase(text []byte, p Phrase) []byte {
	if len(text) > 0 && p != "" {
		text = append(text, ' ')
	}
	return append(text, p...)
}

// Slice returns count tokens of p, from a position on.
func (p Phrase) Slice(position, count int) Phrase {
	_, rest := p.cut(position)
	part, _ := rest.cut(count)
	return part
}

// cut divides p after n tokens.
func (p Phrase) cut(n int) (before, after Phrase) {
	if n == 0 {
		return "", p
	}
	end := -1
	for range n {
		end = p.endOfToken(end + 1)
	}
	if end >= len(p) {
		return p, ""
	}
	return p[:end], p[end+1:]
}
