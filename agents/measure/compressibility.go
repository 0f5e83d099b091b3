package measure

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"math"
	"slices"

	"patois/learners/language"
	"patois/learners/random"
)

// compressedOrders is the number of random orders in which a set is compressed.
const compressedOrders = 20

// compressibility is the share of the forms' bytes that LZW saves, over random orders of the forms.
// LZW has no tuning, so its sizes do not change with the version of Go as those of DEFLATE do.
func compressibility(sets labSets) float64 {
	if len(sets.output) == 0 {
		return math.NaN()
	}
	const literalBits = 8
	forms := slices.Clone(sets.output)
	shuffler := random.New(sets.seed).Rand()
	var compressed bytes.Buffer
	var compressor lzw.Writer
	plainSize := 0
	for range compressedOrders {
		shuffler.Shuffle(len(forms), func(i, j int) { forms[i], forms[j] = forms[j], forms[i] })
		plain := numberTokens(forms)
		plainSize += len(plain)
		compressor.Reset(&compressed, lzw.LSB, literalBits)
		_, _ = compressor.Write(plain) // a buffer takes any write
		_ = compressor.Close()
	}
	return 1 - float64(compressed.Len())/float64(plainSize)
}

// numberTokens writes each token as its number by first appearance, from 1, and ends each form with 0.
// A number below 128 takes one byte.
func numberTokens(forms []*language.Utterance) []byte {
	numbers := map[string]uint64{}
	var text []byte
	for _, u := range forms {
		for token := range u.Form.All() {
			if numbers[token] == 0 {
				numbers[token] = uint64(len(numbers) + 1)
			}
			text = binary.AppendUvarint(text, numbers[token])
		}
		text = append(text, 0)
	}
	return text
}
