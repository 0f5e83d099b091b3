package language

// Splice returns p with count tokens taken out at a position, from 0, and inserted put there instead.
func (p Phrase) Splice(position, count int, inserted Phrase) Phrase {
	before, rest := p.cut(position)
	_, after := rest.cut(count)
	const usualBytes = 128
	text := make([]byte, 0, usualBytes)
	text = appendPhrase(text, before)
	text = appendPhrase(text, inserted)
	text = appendPhrase(text, after)
	return Phrase(text)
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
