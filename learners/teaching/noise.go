package teaching

import (
	"patois/learners/language"
	"patois/learners/random"
)

// Noise is what happens to utterances between a teacher and a pupil.
type Noise struct {
	// Rate is the chance that an utterance is heard with one token edited.
	Rate float64
	// Tokens are the distinct words that an edit may bring in.
	Tokens []string
}

// Apply replaces utterances of a passage by edits of them. Silence stays silence.
func (n Noise) Apply(passage []*language.Utterance, rng *random.Stream) {
	for i, u := range passage {
		if rng.Float64() < n.Rate && !u.Silent() {
			passage[i] = Edited(u, n.Tokens, rng)
		}
	}
}

// Heard returns what reaches the hearer of the exchange with that seed.
func (n Noise) Heard(said *language.Utterance, seed uint64) *language.Utterance {
	if n.Rate == 0 {
		return said
	}
	passage := []*language.Utterance{said}
	n.Apply(passage, noiseStream(seed))
	return passage[0]
}

// strikes reports whether the exchange with that seed is edited, as [Noise.Apply] decides by its first draw.
func (n Noise) strikes(seed uint64) bool { return n.Rate > 0 && noiseStream(seed).Float64() < n.Rate }

var noisePurpose = random.Label("noise")

// noiseStream returns the draws of the noise in the lesson or the exchange with that seed.
func noiseStream(seed uint64) *random.Stream { return random.New(random.Derive(seed, noisePurpose)) }
