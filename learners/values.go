package learners

// Values holds one fact about each of some speakers. Only the fields of the fact's [Shape] are set.
type Values struct {
	// Texts lists each text once, and speaker i has Texts[TextOf[i]].
	Texts  []string
	TextOf []uint32

	NumberOf  []float64
	NumbersOf [][]float64
}

// Text returns the value of speaker i, for a fact such as [Name].
func (v Values) Text(i int) string { return v.Texts[v.TextOf[i]] }

// Number returns the value of speaker i, for a measure or a fact such as [Entropy].
func (v Values) Number(i int) float64 { return v.NumberOf[i] }

// Numbers returns the value of speaker i, for a fact such as [Curve].
func (v Values) Numbers(i int) []float64 { return v.NumbersOf[i] }

// AllTexts returns the text of each speaker.
func (v Values) AllTexts() []string { return AppendPicked(nil, v.Texts, v.TextOf) }

// pick returns the values of the speakers with those numbers.
func (v Values) pick(at []uint32) Values {
	v.TextOf = pickIfAny(v.TextOf, at)
	v.NumberOf = pickIfAny(v.NumberOf, at)
	v.NumbersOf = pickIfAny(v.NumbersOf, at)
	return v
}

// TextValues returns the values in which speaker i has texts[i].
func TextValues(texts []string) Values {
	distinct, numbers := Distinct(texts)
	return Values{Texts: distinct, TextOf: numbers}
}

// Distinct lists each item once, in order of appearance, so that items[i] is distinct[numbers[i]].
func Distinct[T comparable](items []T) (distinct []T, numbers []uint32) {
	numbers = make([]uint32, len(items))
	numberOf := map[T]uint32{}
	for i, item := range items {
		number, known := numberOf[item]
		if !known {
			number = uint32(len(distinct))
			numberOf[item] = number
			distinct = append(distinct, item)
		}
		numbers[i] = number
	}
	return distinct, numbers
}
