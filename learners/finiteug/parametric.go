package finiteug

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat/combin"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// Parametric is the family of every setting of some binary parameters. A sentence, such as
// "p2=1 p7=0", shows a few of them in rising order, and fits the grammars that agree with it.
type Parametric struct {
	Parameters *int `json:"parameters,omitempty" jsonschema:"minimum=1,maximum=62,default=10" jsonschema_description:"The number of binary parameters, p. There are 2^p languages."`
	Shown      *int `json:"shown,omitempty" jsonschema:"minimum=1,maximum=62,default=1" jsonschema_description:"How many parameters each sentence shows, k."`
}

func (p *Parametric) build() (*family, error) {
	f := &parametric{
		count:      learners.ValueOr(p.Parameters, 10),
		shown:      learners.ValueOr(p.Shown, 1),
		wordNumber: map[string]int{},
	}
	if f.shown > f.count {
		return nil, learners.BadParam("family.parametric.shown",
			"a sentence cannot show %d of %d parameters", f.shown, f.count)
	}
	f.setLanguages(f, 1<<f.count)
	f.chances = f
	f.space = f
	f.sentences = math.Round(combin.GeneralizedBinomial(float64(f.count), float64(f.shown)))
	f.template = newUniform(&f.family, 0, f.sentences)
	for parameter := range f.count {
		for value := range 2 {
			word := fmt.Sprintf("p%d=%d", parameter+1, value)
			f.wordNumber[word] = len(f.words)
			f.words = append(f.words, word)
		}
	}
	return &f.family, nil
}

// parametric is that family, which is never listed. A grammar's number is its setting.
//
// In its methods, shown has a bit for each parameter that a sentence shows, and values has their values.
type parametric struct {
	family
	// count is the number of parameters, and shown the number that each sentence shows.
	count, shown int
	// sentences is the size of each language.
	sentences float64
	// template is the same in every speaker, but for its number. Copying it saves a logarithm.
	template uniform
	// words[2i+v] shows that parameter i has value v, and wordNumber finds a word's index.
	words      []string
	wordNumber map[string]int
}

func (f *parametric) parameters() int                { return f.count }
func (f *parametric) setting(g grammar) uint64       { return g }
func (f *parametric) grammar(setting uint64) grammar { return setting }

func (f *parametric) drawLanguage(rng *random.Stream) uint64 { return f.drawGrammar(rng) }

func (f *parametric) speaker(g grammar) grammarSpeaker {
	s := &parametricSpeaker{f.template, f}
	s.number = g
	return s
}

// number undoes [parametricSpeaker.Name].
func (f *parametric) number(name string) (grammar, bool) {
	digits, ok := strings.CutPrefix(name, "p")
	if !ok || len(digits) != f.count {
		return 0, false
	}
	reversed, err := strconv.ParseUint(digits, 2, 64) // a name begins with bit 0
	return bits.Reverse64(reversed) >> (64 - f.count), err == nil
}

func (f *parametric) vocabulary() []string { return language.Union(f.words) }

// withParameter[i] is the block of the grammars whose parameter i is 1.
var withParameter = [6]uint64{
	0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
	0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
}

// setGrammars makes s fit the grammars that have the given values for the shown parameters. The first
// six parameters choose among the grammars of a block, and the others among blocks.
func (f *parametric) setGrammars(s *sentence, shown, values uint64) {
	s.mask = shown / blockSize
	s.match = values / blockSize
	s.pattern = lowBits(min(f.size, blockSize))
	for rest := shown % blockSize; rest != 0; rest = withoutLowestBit(rest) {
		i := bits.TrailingZeros64(rest)
		invert := values>>i&1 - 1 // all ones if the value is 0, and otherwise 0
		s.pattern &= withParameter[i] ^ invert
	}
	if s.match == 0 {
		s.first = s.pattern
	}
}

// parse returns the parameters that a form shows, and their values. It returns false unless the form
// shows the right number of them, in rising order.
func (f *parametric) parse(form language.Phrase) (shown, values uint64, ok bool) {
	for word := range form.All() {
		number, known := f.wordNumber[word]
		parameter := number / 2
		rising := shown>>parameter == 0
		if !known || !rising {
			return 0, 0, false
		}
		shown |= 1 << parameter
		values |= uint64(number%2) << parameter
	}
	return shown, values, bits.OnesCount64(shown) == f.shown
}

func (f *parametric) analyse(form language.Phrase) *sentence {
	shown, values, ok := f.parse(form)
	if !ok {
		return &f.ungrammatical
	}
	s := new(sentence)
	s.setForm(&f.family, form)
	f.setGrammars(s, shown, values)
	return s
}

func (f *parametric) chance(g grammar, s *sentence) float64 {
	if !s.fits(g) {
		return 0
	}
	return 1 / f.sentences
}

func (f *parametric) average(s *sentence) float64 {
	if s == &f.ungrammatical {
		return 0
	}
	return math.Ldexp(1/f.sentences, -f.shown) // one grammar in 2^k agrees with it
}

// classes has two: g's own sentences, and all others. Each choice of k parameters to show gives one
// sentence of the first class, and 2^k − 1 of the second.
func (f *parametric) classes(g grammar) iter.Seq2[*sentence, float64] {
	return func(yield func(*sentence, float64) bool) {
		var own, other sentence
		shown := uint64(1)<<f.shown - 1 // the first k parameters, and also the number 2^k − 1
		f.setGrammars(&own, shown, g&shown)
		f.setGrammars(&other, shown, ^g&shown)
		if !yield(&own, f.sentences) {
			return
		}
		yield(&other, f.sentences*float64(shown))
	}
}

func (f *parametric) mixtureChance(probabilities []float64, s *sentence) float64 {
	shown, values, ok := f.parse(s.Form)
	if !ok {
		return 0
	}
	return chanceOfSetting(probabilities, shown, values) / f.sentences
}

// mixtureEntropy is that of which parameters are shown, plus that of their values.
func (f *parametric) mixtureEntropy(probabilities []float64) float64 {
	total := 0.0
	for _, p := range probabilities {
		total += entropyTerm(p) + entropyTerm(1-p)
	}
	return math.Log2(f.sentences) + total*float64(f.shown)/float64(f.count)
}

type parametricSpeaker struct {
	uniform
	parametric *parametric
}

// Name gives the value of each parameter in turn, as in "p010".
func (s *parametricSpeaker) Name() string {
	name := append(make([]byte, 0, 64), 'p')
	for i := range s.parametric.count {
		name = append(name, '0'+byte(s.number>>i&1))
	}
	return string(name)
}

func (s *parametricSpeaker) Describe() string { return s.Name() }

func (s *parametricSpeaker) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	f := s.parametric
	sentences := make([]sentence, len(said))
	var text strings.Builder // never regrown, so the forms share its memory
	text.Grow(len(said) * f.shown * len("p62=1 "))
	for i := range said {
		// Draw the parameters to show, by Floyd's sampling without replacement.
		var shown uint64
		for top := f.count - f.shown; top < f.count; top++ {
			next := uint64(1) << rng.IntN(top+1)
			if shown&next != 0 {
				next = 1 << top
			}
			shown |= next
		}
		start := text.Len()
		for rest := shown; rest != 0; rest = withoutLowestBit(rest) {
			parameter := bits.TrailingZeros64(rest)
			value := int(s.number >> parameter & 1)
			text.WriteString(f.words[2*parameter+value])
			text.WriteByte(' ')
		}
		form := language.Phrase(text.String()[start : text.Len()-1])
		sentences[i].setForm(&f.family, form)
		f.setGrammars(&sentences[i], shown, s.number&shown)
		said[i] = &sentences[i].Utterance
	}
	return nil
}
