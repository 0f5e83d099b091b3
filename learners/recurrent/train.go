package recurrent

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"patois/learners"
	"patois/learners/random"
)

// A trainer fits one network's weights to what it heard.
type trainer struct {
	schedule
	clip     float64
	weights  *weights
	backprop *backprop
	updater  *updater
	// updatesDone counts the changes of the weights so far.
	updatesDone int
}

// train fits w to the sequences, and returns the mean loss of a prediction during each pass that
// led to the weights that it leaves.
func (l learner) train(ctx context.Context, w *weights, sequences []sequence, rng *random.Stream) ([]float64, error) {
	sequences, stopping := l.holdOut(sequences, rng)
	b := newBackprop(w, learners.ValueOr(l.Depth, math.MaxInt))
	t := &trainer{
		schedule: l.scheduleFor(len(sequences)),
		clip:     l.Clip,
		weights:  w,
		backprop: b,
		updater:  l.newUpdater(w, b.gradient),
	}
	var curve []float64
	for pass := 1; pass <= t.epochs; pass++ {
		shuffle(sequences, rng)
		loss, err := t.runPass(ctx, pass, sequences)
		if err != nil {
			return nil, err
		}
		curve = append(curve, loss)
		if stopping == nil {
			continue
		}
		stopping.observe(pass, t.backprop.meanLoss(stopping.heldOut), w)
		if pass == stopping.lastPass() {
			break
		}
	}
	if stopping != nil {
		copy(w.all, stopping.bestWeights)
		curve = curve[:stopping.bestPass]
	}
	finalLoss := curve[len(curve)-1]
	if t.updates == 1 { // the curve has seen only the untrained weights
		finalLoss = t.backprop.meanLoss(sequences)
	}
	// Tanh and clipping keep most failures finite, so the loss is held to a generous bound as well.
	guessingLoss := math.Log(float64(w.words()))
	if finalLoss > 2*guessingLoss+1 {
		sign := fmt.Sprintf("the loss is %.3g, where guessing would score %.3g", finalLoss, guessingLoss)
		return nil, t.diverged(len(curve), sign)
	}
	return curve, nil
}

func shuffle(sequences []sequence, rng *random.Stream) {
	rng.Rand().Shuffle(len(sequences), func(i, j int) { sequences[i], sequences[j] = sequences[j], sequences[i] })
}

// runPass updates the weights after each batch, and returns the mean loss of a prediction.
func (t *trainer) runPass(ctx context.Context, pass int, sequences []sequence) (float64, error) {
	loss, predictions := 0.0, 0.0
	lastReport := time.Now()
	for batch := range slices.Chunk(sequences, t.batch) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		t.updater.prepare(batch)
		batchLoss, batchPredictions := t.backprop.run(batch)
		loss += batchLoss
		predictions += float64(batchPredictions)
		norm := t.updater.gradientNorm()
		if math.IsNaN(loss+norm) || math.IsInf(loss+norm, 0) {
			return 0, t.diverged(pass, "the loss or its gradient overflowed")
		}
		t.update(norm)
		if time.Since(lastReport) > time.Second {
			t.report(ctx, pass, loss/predictions)
			lastReport = time.Now()
		}
	}
	t.updater.finish()
	if !t.weights.bounded() {
		return 0, t.diverged(pass, "the weights grew without bound")
	}
	t.report(ctx, pass, loss/predictions)
	return loss / predictions, nil
}

// update clips a gradient of length norm, and moves the weights against it at the present rate.
func (t *trainer) update(norm float64) {
	scale := 1.0
	if t.clip > 0 && norm > t.clip {
		scale = t.clip / norm
	}
	rate := t.rate * (1 - float64(t.updatesDone)/float64(t.updates))
	t.updater.step(scale, rate)
	t.updatesDone++
}

func (t *trainer) report(ctx context.Context, pass int, loss float64) {
	learners.ReportProgress(ctx, fmt.Sprintf("pass %d/%d, loss %.3f", pass, t.epochs, loss))
}

func (t *trainer) diverged(pass int, sign string) error {
	const format = "training diverged in pass %d: %s; try a rate below %g, or a lower clip above 0"
	return fmt.Errorf(format, pass, sign, t.rate)
}
