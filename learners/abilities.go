package learners

import (
	"maps"
	"slices"

	"patois/learners/language"
	"patois/learners/random"
)

// An Ability is something optional that a plugin declares, so that a scenario which needs it can
// be refused before it starts.
type Ability string

// The abilities, each with what it promises.
const (
	Meanings    Ability = "meanings"     // it learns from, speaks for and judges with meanings
	Scores      Ability = "scores"       // verdicts carry a log probability
	Interpret   Ability = "interpret"    // speakers are an [Interpreter]
	Produce     Ability = "produce"      // speakers are a [Producer]
	Predict     Ability = "predict"      // speakers are a [Predictor]
	ScoreTokens Ability = "score_tokens" // speakers are a [TokenScorer]
	Describe    Ability = "describe"     // speakers are a [Describer]
	Restore     Ability = "restore"      // the learner is a [Restorer]
	Name        Ability = "name"         // speakers are a [Namer]
	Entropy     Ability = "entropy"      // speakers are an [EntropyKnower]
	Curve       Ability = "curve"        // speakers are a [CurveKeeper]
	Explain     Ability = "explain"      // the learner is an [Explainer]
	Update      Ability = "update"       // speakers are an [Updater]
)

// Deterministic promises that learning draws nothing, so that children who hear the same are the same. They
// may still draw when they speak.
const Deterministic Ability = "deterministic"

// Abilities lists every ability, sorted.
func Abilities() []Ability {
	all := []Ability{
		Meanings, Scores, Interpret, Produce, Predict, ScoreTokens, Restore, Explain, Update, Deterministic,
	}
	all = slices.AppendSeq(all, maps.Keys(facts))
	slices.Sort(all)
	return all
}

// An Interpreter recovers meanings.
type Interpreter interface {
	// Interpret returns the best meanings for form, in a fixed order; the caller draws among
	// them uniformly. It returns none for a form that it does not understand.
	Interpret(form language.Phrase) ([]language.Phrase, error)
}

// A Producer gives its single best form for each meaning.
type Producer interface {
	Produce(meanings []language.Phrase) ([]language.Phrase, error)
}

// End stands for the end of the sentence among predicted tokens.
const End = ""

// A Predictor gives the probabilities of the token that follows a prefix.
type Predictor interface {
	// Predict returns tokens, [End] among them, with probabilities that sum to 1. It may return
	// none after a word that it does not know.
	Predict(prefix *language.Utterance) (tokens []string, probabilities []float64, err error)
}

// A TokenScorer gives the probabilities of a sentence's own tokens. With a large vocabulary, that is
// much faster than predicting after each of its prefixes.
type TokenScorer interface {
	// ScoreTokens returns, for each utterance, the probability of each token of its form and then of
	// the end, given the meaning and the tokens before. It may stop after a word that it does not know.
	ScoreTokens(heard []*language.Utterance) ([][]float64, error)
}

// A Describer writes itself as text.
type Describer interface{ Describe() string }

// A Restorer makes a speaker from text. One restored from a description speaks, judges and
// measures exactly as the original did. The rng serves texts that leave a choice open.
type Restorer interface {
	Restore(text string, rng *random.Stream) (Speaker, error)
}

// A Namer names its grammar. Speakers with one name have one language.
type Namer interface{ Name() string }

// An EntropyKnower knows the exact entropy, in bits, of what it says when it speaks freely.
type EntropyKnower interface{ Entropy() float64 }

// A CurveKeeper gives its loss after each pass of training.
type CurveKeeper interface{ Curve() []float64 }

// An Explainer shows, as text, each step by which it would learn from heard.
type Explainer interface {
	Explain(heard []*language.Utterance, rng *random.Stream) (string, error)
}

// An Updater is a speaker that learns while it talks.
type Updater interface {
	// Update returns the speaker that this one becomes by taking part in an exchange, and leaves this
	// one as it is. It may return itself, and may keep u, but not rng. u has the meaning that was meant,
	// even if the hearer took it for another, and is never the empty form.
	Update(u *language.Utterance, role Role, success bool, rng *random.Stream) (Speaker, error)
}

// A Role is the part that a speaker took in an exchange.
type Role uint8

// The roles.
const (
	AsSpeaker Role = iota
	AsHearer
)

// A Measurer is a speaker that gives each measure in [Info.Measures]: a finite number, or NaN where
// the measure is undefined for it.
type Measurer interface{ Measure(name string) float64 }

// A Lister is a learner that chooses among known grammars.
type Lister interface {
	// Candidates returns their names, as a [Namer] gives and a [Restorer] takes them, or none
	// when there are too many to list.
	Candidates() []string
}

// A Limiter is a learner whose parameters take away some of the abilities that its plugin declares.
type Limiter interface{ Lacks() []Ability }

// MeasureAbility is how a [Limiter] names one of [Info.Measures] that it lacks.
func MeasureAbility(measure string) Ability { return Ability(Fact{Measure: measure}.String()) }

// A Lexicon is a learner that knows in advance every word that its speakers might say. When founders
// are restored, noise and foils draw on these words, and so favour no grammar.
type Lexicon interface{ Vocabulary() []string }

// A Noter is a learner with something that a reader of its results must know, such as a head start.
type Noter interface{ Notes() []string }
