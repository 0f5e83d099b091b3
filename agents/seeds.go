package agents

import "patois/learners/random"

// A Purpose is a reason to draw. Draws for one never move those for another.
type Purpose uint64

// NewPurpose returns the purpose of that name. To change a name is to change results.
func NewPurpose(name string) Purpose { return Purpose(random.Label(name)) }

var (
	forLexicon    = NewPurpose("naming")
	forHoldout    = NewPurpose("holdout")
	forNetwork    = NewPurpose("wiring")
	forPlaces     = NewPurpose("placing")
	forSpeech     = NewPurpose("speaking")
	forHearers    = NewPurpose("meeting")
	forRounds     = NewPurpose("rounds")
	forDeaths     = NewPurpose("dying")
	forParents    = NewPurpose("parenting")
	forInput      = NewPurpose("teaching")
	forSourceSet  = NewPurpose("stimuli")
	forBottleneck = NewPurpose("bottleneck")
	forLearning   = NewPurpose("learning")
	forTopics     = NewPurpose("prompting")
	forTies       = NewPurpose("guessing")
)

// Seeds are those of one run, generation and purpose.
type Seeds uint64

// Seeds returns the root of the run's draws for one purpose in one generation.
func (r *Run) Seeds(generation int, purpose Purpose) Seeds {
	return Seeds(random.Derive(r.seed, uint64(generation), uint64(purpose)))
}

// stream returns the draws of one purpose in one generation, for the place or group with that number.
func (r *Run) stream(generation int, purpose Purpose, number int) *random.Stream {
	return random.New(r.Seeds(generation, purpose).Of(number))
}

// Of returns the seed of the agent in a place.
func (s Seeds) Of(place int) uint64 { return random.Derive(uint64(s), uint64(place)) }

// LearningSeed returns the seed with which the newborn in a place learned, or a founder was restored.
func (r *Run) LearningSeed(generation, place int) uint64 {
	return r.Seeds(generation, forLearning).Of(place)
}
