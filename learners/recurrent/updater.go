package recurrent

import "patois/learners/recurrent/kernel"

// An updater changes the weights after each batch.
//
// A token's input weights have a gradient only in a batch that has the token, and most words of real speech
// are rare. So a row that has gone restAfter updates without one rests, and catches up when it is next needed.
type updater struct {
	optimiser
	weights, gradient *weights
	// updates holds those made since every row last caught up.
	updates []update
	// lastUsed has, for each token, the index in updates of the last batch that had it, or else 0.
	lastUsed []int
}

// restAfter is long enough that most rests outlast the cost of catching up.
const restAfter = 20

func (l learner) newUpdater(w, gradient *weights) *updater {
	return &updater{
		optimiser: l.newOptimiser(w.all, gradient.all),
		weights:   w,
		gradient:  gradient,
		lastUsed:  make([]int, w.words()),
	}
}

// prepare brings up to date the weights that the next batch reads.
func (u *updater) prepare(batch []sequence) {
	u.use(boundary)
	for _, s := range batch {
		u.use(s.meaning...)
		u.use(s.form...)
	}
}

// finish brings all of the weights up to date.
func (u *updater) finish() {
	for token := range u.lastUsed {
		u.use(unit(token))
	}
	u.updates = u.updates[:0]
	clear(u.lastUsed)
}

// use ends any rest of these tokens' rows.
func (u *updater) use(tokens ...unit) {
	now := len(u.updates)
	for _, token := range tokens {
		firstMissed := u.lastUsed[token] + restAfter + 1
		if firstMissed < now {
			u.catchUp(u.updates[firstMissed:], u.weights.inputSpan(int(token)))
		}
		u.lastUsed[token] = now
	}
}

// gradientNorm returns the length of the prepared batch's gradient.
func (u *updater) gradientNorm() float64 {
	var squares kernel.Squares
	for token, last := range u.lastUsed {
		if last == len(u.updates) {
			row := u.weights.inputSpan(token)
			squares.Add(row.in(u.gradient.all), row.first)
		}
	}
	others := u.weights.spanAfterInput()
	squares.Add(others.in(u.gradient.all), others.first)
	return squares.Root()
}

// step moves the weights against the prepared batch's gradient times scale.
func (u *updater) step(scale, rate float64) {
	next := u.next(scale, rate)
	for token, last := range u.lastUsed {
		if len(u.updates) <= last+restAfter {
			u.apply(next, u.weights.inputSpan(token))
		}
	}
	u.apply(next, u.weights.spanAfterInput())
	u.updates = append(u.updates, next)
}
