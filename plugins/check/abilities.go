package check

import (
	"fmt"
	"math"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/teaching"
)

// abilityTests has a test for each ability, and what the ability promises. The host has already refused
// any reply that is malformed, so these look for ones that are well formed but wrong. Restore is last,
// because it relies on the others.
var abilityTests = []struct {
	ability learners.Ability
	test    func(*driver)
	promise string
}{
	{learners.Scores, givesScores, "Give each verdict the natural log of the form's probability."},
	{learners.Interpret, answers(learners.Interpret), "Return the best meanings of a form, or none."},
	{learners.Produce, answers(learners.Produce), "Return one form for each meaning."},
	{learners.Predict, answers(learners.Predict), "Return next tokens with probabilities that sum to 1, or none."},
	{learners.ScoreTokens, scoresTokens,
		"Return the probability of each token and of the end, which multiply to that of the form."},
	{learners.Name, namesLanguages, "Give different names to speakers whose languages differ."},
	{learners.Entropy, knowsEntropy, "Return the entropy, in bits, of what the speaker says freely."},
	{learners.Curve, givesFacts(learners.Fact{Ability: learners.Curve}),
		"Return a finite loss for each pass of training."},
	{learners.Describe, givesFacts(learners.Fact{Ability: learners.Describe}), "Return the speaker as text."},
	{learners.Explain, explains, "Return the steps of learning as text."},
	{learners.Deterministic, drawsNothing, "Draw nothing from the rng in learn."},
	{learners.Update, updates, "Return the next speaker, even after a word that it never heard, or from one that " +
		"heard nothing."},
	{learners.Restore, restores, "Describe everything that a speaker's behaviour depends on, " +
		"with every digit and in the same order, and read it all back."},
}

// reliedOn are tested before any run: runs carry on from restored speakers, and a fit takes one child for all.
var reliedOn = []learners.Ability{learners.Restore, learners.Deterministic}

// declaredRules returns a rule for each thing that the plugin declares.
func declaredRules(info learners.Info) []rule {
	var rules []rule
	if len(info.Measures) > 0 {
		rules = append(rules, rule{
			name:     "its own measures",
			test:     givesFacts(learners.MeasureFacts(info.Measures...)...),
			fix:      "Return a finite number for each declared measure, or NaN where it is undefined.",
			withdraw: func(info *learners.Info) { info.Measures = nil },
		})
	}
	for _, row := range abilityTests {
		if info.Can(row.ability) {
			rules = append(rules, rule{
				name:     "ability " + string(row.ability),
				test:     row.test,
				fix:      fmt.Sprintf("%s Otherwise, do not declare %q.", row.promise, row.ability),
				brief:    slices.Contains(reliedOn, row.ability),
				withdraw: func(info *learners.Info) { *info = info.Without(row.ability) },
			})
		}
	}
	if info.Can(learners.Update) {
		rules = append(rules, updateRules...)
	}
	return rules
}

func answers(question learners.Ability) func(*driver) {
	return func(d *driver) {
		if needsMeanings(question) && !d.info.Can(learners.Meanings) {
			d.failf("it needs the ability %q too", learners.Meanings)
		}
		d.teachEach(0)
		items := append(d.testItems(), d.utterance(), d.utterance("zqx", "zqx"))
		d.ask(question, 0, items...)
	}
}

// givesFacts asks for facts. The host's checks on the reply are the test.
func givesFacts(facts ...learners.Fact) func(*driver) {
	return func(d *driver) {
		d.teachEach(0, 1)
		for _, fact := range facts {
			d.inspect(fact, 0, 1)
		}
	}
}

// drawsNothing gives one lesson several seeds.
func drawsNothing(d *driver) {
	const pupil, seeds = 3, 4
	heard := teaching.Given(d.draw(0, lessonLength))
	var first behaviour
	for seed := range uint64(seeds) {
		d.teach(teaching.Lesson{Pupil: pupil, Heard: heard, Seed: seed})
		seen := d.observe(pupil)
		if first == nil {
			first = seen
		}
		d.expectSame(first, seen, "with the seed of its lesson")
	}
}

func givesScores(d *driver) {
	d.teachEach(0)
	heard := slices.Concat(d.speak(d.speech(0, 1, 100)), d.testItems())
	seen := map[language.Utterance]bool{}
	totals := map[language.Phrase]float64{}
	for i, verdict := range d.judge(0, teaching.Given(heard)) {
		u := language.Utterance{Form: heard[i].Form, Meaning: heard[i].Meaning}
		if seen[u] {
			continue
		}
		seen[u] = true
		totals[u.Meaning] += math.Exp(verdict.LogProb)
		if totals[u.Meaning] > 1.001 {
			d.failf("the probabilities of different forms sum to %.3g or more", totals[u.Meaning])
		}
	}
}

func scoresTokens(d *driver) {
	const tolerance = 1e-3
	answers(learners.ScoreTokens)(d)
	said := d.speak(d.speech(0, 1, 20))
	verdicts := d.judge(0, teaching.Given(said))
	for i, answer := range d.ask(learners.ScoreTokens, 0, said...) {
		logProb := 0.0
		for _, probability := range answer.Probabilities {
			logProb += math.Log(probability)
		}
		judged := d.info.Can(learners.Scores) && !math.IsInf(verdicts[i].LogProb, -1)
		if judged && math.Abs(logProb-verdicts[i].LogProb) > tolerance {
			d.failf("the tokens of %q give it the log probability %.4g, and its verdict %.4g",
				said[i].Form, logProb, verdicts[i].LogProb)
		}
	}
}

func namesLanguages(d *driver) {
	children := []learners.Slot{0, 1, 2, 3, 4, 5}
	d.teachEach(children...)
	languages := map[string][]bool{}
	for i, name := range d.inspect(learners.Fact{Ability: learners.Name}, children...).AllTexts() {
		var accepts []bool
		for _, verdict := range d.judge(children[i], teaching.Given(d.testItems())) {
			accepts = append(accepts, verdict.Accept)
		}
		other, known := languages[name]
		if known && !slices.Equal(other, accepts) {
			d.failf("two speakers are named %q, but accept different sentences", name)
		}
		languages[name] = accepts
	}
}

// knowsEntropy compares with a sample's entropy, which is biased low, and is close when no utterance is rare.
func knowsEntropy(d *driver) {
	const draws, tolerance = 4000, 0.15
	d.teachEach(0)
	entropy := d.inspect(learners.Fact{Ability: learners.Entropy}, 0)
	said := d.speak(teaching.Speaker{Slot: 0}.Says(draws, 1))
	if d.err != nil {
		return
	}
	counts := map[language.Utterance]float64{}
	for _, u := range said {
		counts[language.Utterance{Form: u.Form, Meaning: u.Meaning}]++
	}
	bits := 0.0
	rare := false
	for _, count := range counts {
		share := count / draws
		bits -= share * math.Log2(share)
		rare = rare || count < 5
	}
	claimed := entropy.Number(0)
	if claimed < bits-tolerance || (!rare && claimed > bits+tolerance) {
		d.failf("it claims %.2f bits, but %d of its utterances show %.2f", claimed, draws, bits)
	}
}

func explains(d *driver) {
	text, err := d.pool.Explain(d.ctx, d.draw(0, lessonLength), 0)
	d.err = err
	if text == "" {
		d.failf("the explanation of %d utterances is empty", lessonLength)
	}
}

func restores(d *driver) {
	candidates := d.pool.Traits().Candidates
	for _, name := range candidates[:min(len(candidates), 8)] {
		d.restore(0, name)
		if !d.info.Can(learners.Name) {
			continue
		}
		got := d.inspect(learners.Fact{Ability: learners.Name}, 0).AllTexts()
		if !slices.Equal(got, []string{name}) {
			d.failf("the candidate %q was restored with the name %q", name, got)
		}
	}
	if !d.info.Can(learners.Describe) {
		return
	}
	for _, child := range []learners.Slot{wellTaught, littleTaught, otherChild} {
		original := d.child(child)
		description := d.inspect(learners.Fact{Ability: learners.Describe}, child)
		if d.err != nil {
			return
		}
		d.restore(3, description.Text(0))
		d.expectSame(original, d.observe(3), "when the speaker was restored from its description")
	}
}
