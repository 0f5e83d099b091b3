package language

// A Chain is what the people of one transmission chain produced, generation after generation.
type Chain struct {
	Name string
	// First is the number that the data gives to its first generation. The others follow it.
	First       int
	Generations [][]*Utterance
}
