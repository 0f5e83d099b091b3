package finiteug

import (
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
	f := &parametric{count: learners.ValueOr(p.Parameters, 10), shown: learners.ValueOr(p.Shown, 1), values: map[string]int{}}
	if f.shown > f.count {
		return nil, learners.BadParam("family.parametric.shown", "a sentence cannot show %d of %d parameters", f.shown, f.count)
	}
	f.family = family{languages: f, size: 1 << f.count, odds: f, space: f}
	f.sentences = math.Round(combin.GeneralizedBinomial(float64(f.count), float64(f.shown)))
	f.prototype = newUniform(&f.family, 0, f.sentences)
	for i := range 2 * f.count {
		f.words = append(f.words, "p"+strconv.Itoa(i/2+1)+"="+strconv.Itoa(i%2))
		f.values[f.words[i]] = i
	}
	return &f.family, nil
}

// parametric is never listed. A grammar's number is its setting.
type parametric struct {
	family
	count, shown int
	// sentences is the size of each language.
	sentences float64
	prototype uniform
	// words[2i+v] shows that parameter i has value v, and values is its inverse.
	words  []string
	values map[string]int
}

func (f *parametric) parameters() int                { return f.count }
func (f *parametric) grammar(setting uint64) grammar { return setting }

func (f *parametric) speaker(g grammar) native {
	s := &parametricSpeaker{f.prototype, f}
	s.number = g
	return s
}

func (f *parametric) number(name string) (g grammar, ok bool) {
	digits, ok := strings.CutPrefix(name, "p")
	g, err := strconv.ParseUint(digits, 2, 64)
	return bits.Reverse64(g) >> (64 - f.count), ok && err == nil && len(digits) == f.count
}

func (f *parametric) vocabulary() []string { return language.Union(f.words) }

// agree makes s fit the grammars that have the given values for the shown parameters. The first
// six parameters choose among the grammars of a block, and the others among blocks.
func (f *parametric) agree(s *sentence, shown, values uint64) {
	ones := [6]uint64{
		0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
		0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
	}
	s.pattern, s.mask, s.match = math.MaxUint64>>(64-min(f.size, 64)), shown/64, values/64
	for rest := shown % 64; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		s.pattern &= ones[i] ^ (values>>i&1 - 1)
	}
	if s.match == 0 {
		s.first = s.pattern
	}
}

// parse returns the parameters that a form shows, and their values.
func (f *parametric) parse(form language.Phrase) (shown, values uint64, ok bool) {
	for word := range form.All() {
		i, known := f.values[word]
		if !known || shown>>(i/2) != 0 {
			return 0, 0, false
		}
		shown, values = shown|1<<(i/2), values|uint64(i%2)<<(i/2)
	}
	return shown, values, bits.OnesCount64(shown) == f.shown
}

func (f *parametric) analyse(form language.Phrase) *sentence {
	shown, values, ok := f.parse(form)
	if !ok {
		return &foreign
	}
	s := new(sentence)
	s.speakable(&f.family, form)
	f.agree(s, shown, values)
	return s
}

func (f *parametric) chance(g grammar, s *sentence) float64 {
	if !s.fits(g) {
		return 0
	}
	return 1 / f.sentences
}

func (f *parametric) average(s *sentence) float64 {
	if s == &foreign {
		return 0
	}
	return math.Ldexp(1/f.sentences, -f.shown)
}

func (f *parametric) classes(g grammar) iter.Seq2[*sentence, float64] {
	return func(yield func(*sentence, float64) bool) {
		var own, other sentence
		shown := uint64(1)<<f.shown - 1
		f.agree(&own, shown, g&shown)
		f.agree(&other, shown, ^g&shown)
		_ = yield(&own, f.sentences) && yield(&other, f.sentences*float64(shown))
	}
}

func (f *parametric) leaningChance(leanings []float64, s *sentence) float64 {
	shown, values, ok := f.parse(s.Form)
	if !ok {
		return 0
	}
	return chanceOfSetting(leanings, shown, values) / f.sentences
}

func (f *parametric) leaningEntropy(leanings []float64) float64 {
	total := 0.0
	for _, p := range leanings {
		total += surprise(p) + surprise(1-p)
	}
	return math.Log2(f.sentences) + total*float64(f.shown)/float64(f.count)
}

type parametricSpeaker struct {
	uniform
	of *parametric
}

// Name gives the value of each parameter in turn, as in "p010".
func (s *parametricSpeaker) Name() string {
	name := append(make([]byte, 0, 64), 'p')
	for i := range s.of.count {
		name = append(name, '0'+byte(s.number>>i&1))
	}
	return string(name)
}

func (s *parametricSpeaker) Describe() string { return s.Name() }

func (s *parametricSpeaker) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	f, sentences := s.of, make([]sentence, len(said))
	var text strings.Builder // never regrown, so the forms share its memory
	text.Grow(len(said) * f.shown * len("p62=1 "))
	for i := range said {
		var shown uint64
		for top := f.count - f.shown; top < f.count; top++ { // Floyd's sample without replacement
			next := uint64(1) << rng.IntN(top+1)
			if shown&next != 0 {
				next = 1 << top
			}
			shown |= next
		}
		start := text.Len()
		for rest := shown; rest != 0; rest &= rest - 1 {
			parameter := bits.TrailingZeros64(rest)
			text.WriteString(f.words[2*parameter+int(s.number>>parameter&1)])
			text.WriteByte(' ')
		}
		sentences[i].speakable(&f.family, language.Phrase(text.String()[start:text.Len()-1]))
		f.agree(&sentences[i], shown, s.number&shown)
		said[i] = &sentences[i].Utterance
	}
	return nil
}
