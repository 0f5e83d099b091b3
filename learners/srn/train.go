package srn

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tphakala/simd/f32"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/srn/kernel"
)

// Learn trains a new network, which has a unit for each of the founders' tokens and each one heard.
func (l *learner) Learn(ctx context.Context, heard []*language.Utterance, rng *random.Stream) (learners.Speaker, error) {
	n := &network{vocabulary: l.founders, acceptRatio: l.AcceptRatio, maxLength: leastMaxLength}
	scripts, known := n.encodeAll(heard)
	if !known {
		n.vocabulary = l.founders.with(heard)
		scripts, _ = n.encodeAll(heard)
	}
	if err := checkSize(len(n.words), l.Hidden); err != nil {
		return nil, err
	}
	for _, s := range scripts {
		n.maxLength = max(n.maxLength, len(s.form))
	}
	n.weights = newWeights(len(n.words), l.Hidden)
	n.weights.randomise(rng)
	if len(scripts) == 0 {
		return n, nil
	}
	var err error
	if n.curve, err = l.train(ctx, n.weights, scripts, rng); err != nil {
		return nil, err
	}
	return n, nil
}

func (v *vocabulary) encodeAll(heard []*language.Utterance) (scripts []script, known bool) {
	tokens := 0
	for _, u := range heard {
		tokens += u.Meaning.Len() + u.Form.Len()
	}
	scripts, buffer := make([]script, len(heard)), make([]unit, 0, tokens)
	for i, u := range heard {
		if scripts[i], known = v.encode(&buffer, u); !known {
			return nil, false
		}
	}
	return scripts, true
}

// train fits w to the scripts, and returns the mean loss of a prediction during each pass.
func (l *learner) train(ctx context.Context, w *weights, scripts []script, rng *random.Stream) (curve []float64, err error) {
	backprop := newBackprop(w, learners.ValueOr(l.Depth, math.MaxInt))
	optimiser, rate := newOptimiser(l.params, len(w.all))
	updates := float64(l.Epochs) * math.Ceil(float64(len(scripts))/float64(l.Batch))
	done, reported := 0.0, time.Now()
	for pass := 1; pass <= l.Epochs; pass++ {
		loss, predictions := 0.0, 0.0
		report := func() {
			learners.ReportProgress(ctx, fmt.Sprintf("pass %d/%d, loss %.3f", pass, l.Epochs, loss/predictions))
			reported = time.Now()
		}
		rng.Rand().Shuffle(len(scripts), func(i, j int) { scripts[i], scripts[j] = scripts[j], scripts[i] })
		for batch := range slices.Chunk(scripts, l.Batch) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			batchLoss, count := backprop.run(batch)
			loss, predictions = loss+batchLoss, predictions+float64(count)
			gradient := backprop.gradient.all
			norm := kernel.Norm(gradient)
			if math.IsNaN(loss+norm) || math.IsInf(loss+norm, 0) {
				return nil, diverged(pass, rate, "the loss or its gradient overflowed")
			}
			if l.Clip > 0 && norm > l.Clip {
				f32.Scale(gradient, gradient, float32(l.Clip/norm))
			}
			optimiser.step(w.all, gradient, rate*(1-done/updates))
			done++
			if time.Since(reported) > time.Second {
				report()
			}
		}
		if !w.bounded() {
			return nil, diverged(pass, rate, "the weights grew without bound")
		}
		curve = append(curve, loss/predictions)
		report()
	}
	last := curve[len(curve)-1]
	if updates == 1 { // the curve has seen only the untrained weights
		loss, predictions := backprop.run(scripts)
		last = loss / float64(predictions)
	}
	// Tanh and clipping keep most failures finite, so the loss is held to a generous bound as well.
	if guessing := math.Log(float64(w.words())); last > 2*guessing+1 {
		return nil, diverged(l.Epochs, rate, fmt.Sprintf("the loss is %.3g, where guessing would score %.3g", last, guessing))
	}
	return curve, nil
}

func diverged(pass int, rate float64, sign string) error {
	return fmt.Errorf("training diverged in pass %d: %s; try a rate below %g, or a lower clip above 0", pass, sign, rate)
}
