package recurrent

import (
	"fmt"
	"slices"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// babble returns utterances of 4 to 12 words. With meanings they have the shape of the question
// task: a sentence and a cue, then the sentence again.
func babble(count, words int, meanings bool, seed uint64) []*language.Utterance {
	rng := random.New(seed)
	heard := make([]*language.Utterance, count)
	for i := range heard {
		form := make([]string, 4+rng.IntN(9))
		for j := range form {
			form[j] = fmt.Sprint("w", rng.IntN(1+rng.IntN(words)))
		}
		heard[i] = &language.Utterance{Form: language.Join(form...)}
		if meanings {
			heard[i].Meaning = heard[i].Form + " D"
		}
	}
	return heard
}

// mixed returns utterances of which half have a meaning.
func mixed(count int, seed uint64) []*language.Utterance {
	heard := slices.Concat(babble(count/2, 9, false, seed), babble(count/2, 9, true, seed+1))
	random.New(seed).Rand().Shuffle(len(heard), func(i, j int) { heard[i], heard[j] = heard[j], heard[i] })
	return heard
}

func meaningsOf(heard []*language.Utterance) []language.Phrase {
	var meanings []language.Phrase
	for _, u := range heard {
		meanings = append(meanings, u.Meaning)
	}
	return meanings
}

type definition = learners.Definition

// eachNetwork runs a subtest for each of the three plugins.
func eachNetwork(t *testing.T, test func(t *testing.T, plugin definition)) {
	for _, plugin := range []definition{SRN, GRU, LSTM} {
		t.Run(plugin.Name, func(t *testing.T) { test(t, plugin) })
	}
}

// learnerOf opens a learner whose source has two tokens that no test teaches.
func learnerOf(plugin definition, params string) learner {
	setup := learners.Setup{Params: []byte(params), Tokens: []string{"z"}, MeaningTokens: []string{"Z"}}
	return testkit.Must(plugin.Open(setup)).(learner)
}

func learnAs(t testing.TB, plugin definition, params string, heard []*language.Utterance) *network {
	return testkit.Must(learnerOf(plugin, params).Learn(t.Context(), heard, random.New(1))).(*network)
}

// learnerWith and learn are for what no cell affects.
func learnerWith(params string) learner { return learnerOf(SRN, params) }

func learn(t testing.TB, params string, heard []*language.Utterance) *network {
	return learnAs(t, SRN, params, heard)
}

func judge(t *testing.T, n *network, heard ...*language.Utterance) []learners.Verdict {
	t.Helper()
	verdicts := make([]learners.Verdict, len(heard))
	if err := n.Judge(heard, verdicts); err != nil {
		t.Fatal(err)
	}
	return verdicts
}

func shareAccepted(t *testing.T, n *network, heard []*language.Utterance) float64 {
	accepted := 0.0
	for _, verdict := range judge(t, n, heard...) {
		if verdict.Accept {
			accepted++
		}
	}
	return accepted / float64(len(heard))
}

func speak(t *testing.T, n *network, count int, meanings ...language.Phrase) []*language.Utterance {
	t.Helper()
	said := make([]*language.Utterance, count)
	if err := n.Speak(random.New(1), meanings, said); err != nil {
		t.Fatal(err)
	}
	return said
}
