package profile

// A Task asks one question of a learner. It scores each run of its scenario, from −1 to 1. The floor is 0,
// which is what a learner gets by accepting everything or nothing, or by ignoring its input.
type Task struct {
	Name string
	// Score names the score of a run, and Axis the swept key, if there is one.
	Score, Axis string
	// Level, if it is above 0, makes the task's number the sentences that the mean score needs to reach it.
	// Otherwise the number is itself a score.
	Level float64
	// Method says in words what the number is.
	Method string

	score func(run) float64
	// combine makes one score of a replicate's scores at all points. A task with a Level has none.
	combine func(scores []float64) float64
}

// Scenario is the name of the task's shipped scenario.
func (t Task) Scenario() string { return "profile-" + t.Name }

// CountsSentences reports whether the task's number is of sentences, so that the lowest is the best.
func (t Task) CountsSentences() bool { return t.Level > 0 }

// Tasks are the standard ones, in order.
var Tasks = []Task{
	{
		Name: "learning-curve", Score: "generalisation", Axis: "sentences heard", Level: 0.5,
		Method: "The sentences that it must hear for its generalisation to reach 0.5: the share that it accepts of " +
			"sentences that it never heard, less the share that it accepts of their foils.",
		score: generalisation,
	},
	{
		Name: "recursion", Score: "right choices less wrong", Axis: "language",
		Method: "In pairs of strings that are longer than any it heard, the share where it prefers the good one, " +
			"less the share where it prefers the bad. The number is the mean over the two languages.",
		score: recursion, combine: mean,
	},
	{
		Name: "structure", Score: "right choices less wrong",
		Method: "It hears no question about a subject with a relative clause. This is the share of such questions " +
			"where it prefers the main auxiliary in front, less the share where it prefers the first. Any liking " +
			"for the same words in statements, where they are wrong, is taken off.",
		score: structure, combine: mean,
	},
	{
		Name: "retention", Score: "language kept", Axis: "noise",
		Method: "How much of the founders' language the end of a chain accepts and speaks, with its overacceptance " +
			"taken off what it accepts. The number is the mean over the levels of noise.",
		score: retention, combine: mean,
	},
	{
		Name: "adaptation", Score: "generalisation less control",
		Method: "How far the last ten children of a chain generalise from their parents' speech, beyond a pupil " +
			"of another chain. No learner can do so in the random language that it starts from. A language " +
			"that has shrunk below 4 bits scores 0.",
		score: adaptation, combine: mean,
	},
	{
		Name: "coherence", Score: "coherence less overacceptance", Axis: "sentences heard", Level: 0.75,
		Method: "The sentences that each child must hear for the last generation's coherence, less its " +
			"overacceptance, to reach 0.75. A population that accepts under half of the founders' language scores 0.",
		score: coherence,
	},
	{
		Name: "composition", Score: "topographic similarity × coherence", Axis: "pairs heard",
		Method: "How far similar meanings get similar forms in the last generation, times the share of meanings " +
			"that get across. The number is that with a bottleneck, less that without one.",
		score: composition, combine: firstLessLast,
	},
}
