package recurrent

import (
	"context"
	"math"
	"slices"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/random"
)

// Random words have nothing to learn but their frequencies, so a long training only memorises.
func TestStoppingEarlyPredictsFreshSentencesBetter(t *testing.T) {
	heard := babble(100, 9, false, 1)
	fresh := babble(300, 9, false, 2)
	eachNetwork(t, func(t *testing.T, plugin definition) {
		freshLoss := func(n *network) float64 { return newBackprop(n.weights, 1).meanLoss(n.encodeAll(fresh)) }
		whole := learnAs(t, plugin, `{"hidden":32,"rate":0.01,"epochs":40}`, heard)
		stopped := learnAs(t, plugin, `{"hidden":32,"rate":0.01,"epochs":40,"held_out":0.2}`, heard)
		if freshLoss(stopped) > freshLoss(whole)-0.3 || len(stopped.curve) > 20 {
			t.Errorf("the loss is %g after %d passes, and %g after all",
				freshLoss(stopped), len(stopped.curve), freshLoss(whole))
		}
	})
}

func TestTheBestPassIsKeptAndPatienceCountsFromIt(t *testing.T) {
	heard := babble(100, 9, false, 1)
	l := learnerWith(`{"hidden":32,"rate":0.01,"epochs":40,"held_out":0.2,"patience":5}`)
	e := encoder{vocabulary: vocabularyOf(heard)}
	w := newWeights(l.cell, len(e.words), l.Hidden)
	w.randomise(random.New(1))
	training, stopping := l.holdOut(e.encodeAll(heard), random.New(2))
	if len(training) != 80 || len(stopping.heldOut) != 20 {
		t.Fatalf("%d to train on, and %d held out", len(training), len(stopping.heldOut))
	}
	heldOutLoss := func() float64 { return newBackprop(w, 1).meanLoss(stopping.heldOut) }

	// Progress is reported at the end of each pass.
	var losses []float64
	ctx := learners.WithProgress(context.Background(), func(string) { losses = append(losses, heldOutLoss()) })
	curve := testkit.Must(l.train(ctx, w, e.encodeAll(heard), random.New(2)))
	best := slices.Index(losses, slices.Min(losses))
	if len(curve) != best+1 || len(losses) != best+1+5 || math.Abs(heldOutLoss()-losses[best]) > 1e-9 {
		t.Errorf("it kept %d passes, with a held-out loss of %g, from %g", len(curve), heldOutLoss(), losses)
	}
}

func TestOneUtteranceIsNotHeldOut(t *testing.T) {
	heard := babble(1, 9, false, 1)
	if learn(t, `{"hidden":4,"held_out":0.5}`, heard).Describe() != learn(t, `{"hidden":4}`, heard).Describe() {
		t.Error("held_out changed a network that heard one utterance")
	}
}
