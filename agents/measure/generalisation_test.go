package measure

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"patois/agents"
	"patois/learners/language"
	"patois/learners/random"
)

const languages = 40

func withoutNaN(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), math.IsNaN)
}

func TestWhatDoesNotLearnScoresNoMoreThanZero(t *testing.T) {
	stranger := []*language.Utterance{{Form: "zz"}, {Form: "zz zz"}}
	for name, learner := range map[string]toy{
		"memorising":    memoriser,
		"accepting all": acceptsAll,
		"accepting nothing": func(heard []*language.Utterance) toySpeaker {
			return toySpeaker{heard, func(*language.Utterance) bool { return false }}
		},
		"saying one sentence": func(heard []*language.Utterance) toySpeaker { return memoriser(heard[:1]) },
		"ignoring the input":  func([]*language.Utterance) toySpeaker { return memoriser(stranger) },
	} {
		// A child that ignores its input agrees with its parent, so only the founders are ranked by this.
		lastGeneration := 1
		if name == "ignoring the input" {
			lastGeneration = 0
		}
		scored := 0
		for seed := range uint64(languages) {
			for generations := range lastGeneration + 1 {
				values := measureLast(t, rulesFor(randomFounders(t, seed)), learner, 2, generations, "generalisation")
				for _, score := range withoutNaN(values["generalisation"]) {
					scored++
					if score > 1e-12 {
						t.Errorf("%s scores %g on language %d, in generation %d", name, score, seed, generations)
					}
				}
			}
		}
		if scored < languages {
			t.Errorf("%s had only %d scores", name, scored)
		}
	}
}

func TestAcceptingAtRandomScoresZeroOnAverageAndLearningScoresMore(t *testing.T) {
	var guessed, learned []float64
	for seed := range uint64(3 * languages) {
		guesser := func(heard []*language.Utterance) toySpeaker {
			return toySpeaker{heard, func(u *language.Utterance) bool {
				return random.Derive(seed, random.Label(string(u.Form+u.Meaning)))%2 == 0
			}}
		}
		rules := rulesFor(randomFounders(t, seed))
		guessed = append(guessed, measureLast(t, rules, guesser, 1, 0, "generalisation")["generalisation"]...)
		learned = append(learned, measureLast(t, rules, bigrams, 1, 0, "generalisation")["generalisation"]...)
	}
	standardised := func(scores []float64) float64 {
		scores = withoutNaN(scores)
		mean, deviation := stat.MeanStdDev(scores, nil)
		return mean / stat.StdErr(deviation, float64(len(scores)))
	}
	if !(math.Abs(standardised(guessed)) < 4) || !(standardised(learned) > 4) {
		t.Errorf("guessing is %.1f standard errors above 0, and learning %.1f",
			standardised(guessed), standardised(learned))
	}
}

func TestLearnersThatAcceptTheSameSentencesScoreTheSame(t *testing.T) {
	terse := func(heard []*language.Utterance) toySpeaker {
		return toySpeaker{heard[:1], bigrams(heard).accepts}
	}
	for seed := range uint64(languages) {
		rules := rulesFor(randomFounders(t, seed))
		one := withoutNaN(measureLast(t, rules, bigrams, 2, 0, "generalisation")["generalisation"])
		other := withoutNaN(measureLast(t, rules, terse, 2, 0)["generalisation"])
		if !slices.Equal(one, other) {
			t.Errorf("language %d: %v and %v", seed, one, other)
		}
	}
}

func TestAControlMatchesALearnerThatIgnoresItsInput(t *testing.T) {
	strings := agents.RandomStrings{Alphabet: []string{"a", "b", "c", "d", "e", "f"}, Shortest: 3, Longest: 4}
	own, err := language.Draw(strings, 100, 7)
	check(t, err)
	rules := rulesFor(agents.Founders{Source: strings, Sentences: 4})
	deaf := measureLast(t, rules, func([]*language.Utterance) toySpeaker { return memoriser(own) }, 20, 2)
	if slices.Min(deaf["generalisation"]) != 1 || slices.Min(deaf["generalisation_control"]) != 1 {
		t.Errorf("got %v", deaf)
	}

	// This one also ignores its input, but for rejecting the words that it never heard.
	own = grammarOf(t, "S -> N N N N\nN -> 'w' | 'x' | 'y' | 'z'").List().Utterances
	innate := func(heard []*language.Utterance) toySpeaker {
		known, holds := wordsOf(heard), language.Count(own).Holds
		return toySpeaker{own, func(u *language.Utterance) bool { return known.covers(u) && holds(u) }}
	}
	rules.Sentences = 30
	values := measureLast(t, rules, innate, 20, 2)
	if slices.Min(values["generalisation"]) != 1 || slices.Min(values["generalisation_control"]) != 1 {
		t.Errorf("got %v", values)
	}
}

func TestAParentsSlipsAreNoTestOfItsChild(t *testing.T) {
	source := grammarOf(t, "S -> N V\nN -> 'a' | 'b' | 'c' | 'd' | 'e'\nV -> 'v' | 'w' | 'x' | 'y' | 'z'")
	slips := grammarOf(t, "S -> V V V V\nV -> 'v' | 'w' | 'x' | 'y' | 'z'").List().Utterances
	scoresOf := func(says []*language.Utterance) []float64 {
		learner := func([]*language.Utterance) toySpeaker { return toySpeaker{says, source.Holds} }
		rules := rulesFor(agents.Founders{Source: source, Sentences: 10})
		return withoutNaN(measureLast(t, rules, learner, 20, 1, "generalisation")["generalisation"])
	}
	scores := scoresOf(slices.Concat(source.List().Utterances, slips[:25]))
	if len(scores) != 20 || slices.Min(scores) != 1 {
		t.Errorf("children with their parents' very language score %v", scores)
	}
	scores = scoresOf(slips)
	if len(scores) > 0 {
		t.Errorf("children whose parents only slip score %v", scores)
	}
}

func TestNoFoilIsMadeOfAParentsSlip(t *testing.T) {
	source := grammarOf(t, "S -> N V\nN -> 'a' | 'b' | 'c' | 'd' | 'e'\nV -> 'v' | 'w' | 'x' | 'y' | 'z'")
	slips := grammarOf(t, "S -> V V V V V\nV -> 'v' | 'w' | 'x' | 'y' | 'z'").List().Utterances
	says := slices.Concat(source.List().Utterances, slips[:25])
	const replicates = 20
	taught := 0
	learner := func([]*language.Utterance) toySpeaker {
		taught++
		if taught <= replicates {
			return toySpeaker{says, source.Holds}
		}
		// No foil of a sentence has over three tokens, and every foil of a slip has.
		return toySpeaker{says, func(u *language.Utterance) bool { return source.Holds(u) || u.Form.Len() > 3 }}
	}
	rules := rulesFor(agents.Founders{Source: source, Sentences: 10})
	scores := measureLast(t, rules, learner, replicates, 1, "generalisation")["generalisation"]
	if taught != 2*replicates || slices.Min(scores) != 1 {
		t.Errorf("%d were taught, and the children score %v", taught, scores)
	}
}

// slowGeneralisation follows the definition word for word, for a corpus without meanings.
func slowGeneralisation(source, test []string, accepts func(*language.Utterance) bool) float64 {
	distinct := slices.Compact(slices.Sorted(slices.Values(source)))
	tokens := strings.Fields(strings.Join(distinct, " "))
	var accepted, foilsAccepted, foils float64
	for _, sentence := range test {
		words := strings.Fields(sentence)
		n := len(words)
		kinds := 2.0
		if n > 1 {
			kinds = 4
		}
		try := func(chance float64, parts ...[]string) {
			foil := strings.Join(slices.Concat(parts...), " ")
			if !slices.Contains(source, foil) && !slices.Contains(test, foil) {
				foils += chance / kinds
				if accepts(&language.Utterance{Form: language.Phrase(foil)}) {
					foilsAccepted += chance / kinds
				}
			}
		}
		for i := 0; i <= n; i++ {
			for _, token := range tokens {
				try(1/float64((n+1)*len(tokens)), words[:i], []string{token}, words[i:])
				if i < n {
					try(1/float64(n*len(tokens)), words[:i], []string{token}, words[i+1:])
				}
			}
			if i < n && n > 1 {
				try(1/float64(n), words[:i], words[i+1:])
			}
			if i < n-1 {
				try(1/float64(n-1), words[:i], []string{words[i+1], words[i]}, words[i+2:])
			}
		}
		if accepts(&language.Utterance{Form: language.Phrase(sentence)}) {
			accepted++
		}
	}
	return accepted/float64(len(test)) - foilsAccepted/foils
}

var (
	heardLines = []string{"a b", "a b", "b a c", "c", "a a b c", "c b"}
	testLines  = []string{"a b c", "b", "c a", "a a a b", "a d"}
)

func TestFoundersOfASmallSourceAreMeasuredExactly(t *testing.T) {
	corpus := corpusOf(t, heardLines...)
	founders := agents.Founders{Source: corpus, HeldOut: corpusOf(t, testLines...).List(), Whole: true, Sentences: 6}
	want := slowGeneralisation(heardLines, testLines, bigrams(corpus.Utterances).accepts)
	for _, got := range measureLast(t, rulesFor(founders), bigrams, 2, 0)["generalisation"] {
		if !(math.Abs(got-want) < 1e-12) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestDrawnFoilsFollowTheWeightsOfAllFoils(t *testing.T) {
	const draws = 40_000
	sentences := corpusOf(t, "m\ta b", "m\ta b", "n\tb c a", "o\tc").List()
	counter := language.BorrowCounter(draws)
	counted := countFrequencies(counter, sentences)
	all, drawn := counted.allFoils(counter, sentences), counted.drawFoils(counter, sentences, draws, 1)
	if !all.Holds(&language.Utterance{Form: "a b", Meaning: "n"}) || all.Len() != drawn.Len() {
		t.Fatalf("there are %d foils, and %d were drawn", all.Len(), drawn.Len())
	}
	for i, foil := range drawn.Utterances {
		at := slices.IndexFunc(all.Utterances, func(u *language.Utterance) bool { return *u == *foil })
		expected := draws * all.Weights[at] / sentences.Total()
		if math.Abs(drawn.Weights[i]-expected) > 4.5*math.Sqrt(expected) {
			t.Errorf("%v was drawn %v times, and %.0f were expected", *foil, drawn.Weights[i], expected)
		}
	}
}

func TestAFiniteLanguageScoresTheSameAsACorpusAndAsAGrammar(t *testing.T) {
	grammar := grammarOf(t, "S -> N V N\nN -> 'a' | 'b' | 'c' | 'd'\nV -> 'x' | 'y' | 'a'")
	lines := slices.Clone(grammar.List().Utterances)
	slices.Reverse(lines)
	// It is born knowing some of the language, so that what the founders draw does not matter.
	learner := func([]*language.Utterance) toySpeaker { return bigrams(lines[:9]) }
	var results []table
	for _, source := range []language.Source{grammar, &language.Corpus{Utterances: lines}} {
		heldOut, err := language.HoldOut(source, 0.25, 1)
		check(t, err)
		founders := agents.Founders{Source: language.Without(source, heldOut), HeldOut: heldOut, Sentences: 300}
		results = append(results, measureLast(t, rulesFor(founders), learner, 1, 0))
	}
	for _, column := range []string{"generalisation", "retention", "overacceptance", "perplexity_impossible"} {
		one, other := results[0][column][0], results[1][column][0]
		if !(math.Abs(one-other) < 1e-12) || one == 0 {
			t.Errorf("%s is %v from the grammar, and %v from the corpus", column, one, other)
		}
	}
}

func TestAPupilStandsInForFoundersWhoHearEverything(t *testing.T) {
	var sizes []int
	learner := func(heard []*language.Utterance) toySpeaker {
		sizes = append(sizes, len(heard))
		return bigrams(heard)
	}
	lines := grammarOf(t, "S -> N N\nN -> 'a' | 'b' | 'c' | 'd' | 'e'").List().Utterances[:20]
	corpus := &language.Corpus{Utterances: slices.Concat(lines, lines)}
	values := measureLast(t, rulesFor(agents.Founders{Source: corpus, Whole: true, Sentences: 40}), learner, 1, 0)
	if !slices.Equal(sizes, []int{40, 36}) || math.IsNaN(values["generalisation"][0]) {
		t.Errorf("lessons of %v gave %v", sizes, values)
	}
}

func TestGeneralisationIsEmptyWhereNothingWasUnheard(t *testing.T) {
	values := measureLast(t, rulesFor(agents.Founders{Source: corpusOf(t, "a", "b"), Sentences: 100}), bigrams, 1, 0)
	if !math.IsNaN(values["generalisation"][0]) || !math.IsNaN(values["perplexity"][0]) {
		t.Errorf("got %v", values)
	}
}
