package scenario

// MaxPoints bounds the combinations of a sweep. The other limits are in the tags below.
const MaxPoints = 100_000

// Settings is a scenario file at one point of its sweep. The file's JSON Schema comes from its tags.
type Settings struct {
	Name        string `json:"name,omitempty" jsonschema:"minLength=1,maxLength=200" jsonschema_description:"Names the results folder. The default is the file's name."`
	Description string `json:"description,omitempty" jsonschema_description:"What the scenario asks."`
	Seed        uint64 `json:"seed" jsonschema:"minimum=0,maximum=18446744073709551615" jsonschema_description:"The root of every random draw."`
	Replicates  int    `json:"replicates" jsonschema:"minimum=1,maximum=10000000" jsonschema_description:"Independent runs of each condition."`
	Generations int    `json:"generations" jsonschema:"minimum=0,maximum=1000000000" jsonschema_description:"Generations after the founders. 0 studies acquisition alone."`
	RecordEvery int    `json:"record_every" jsonschema:"minimum=1,maximum=1000000000" jsonschema_description:"Measure every nth generation, and the last."`

	Meanings     *Meanings          `json:"meanings,omitempty" jsonschema_description:"A space of meanings that hearers must recover."`
	Founders     Founders           `json:"founders,omitzero" jsonschema_description:"Where generation 0 comes from: one of random, corpus, grammar and state, or sentences: 0 to start with nothing."`
	Observed     *Observed          `json:"observed,omitempty" jsonschema_description:"What people produced in transmission chains, for patois fit. It takes the place of founders."`
	Learners     map[string]Learner `json:"learners,omitempty" jsonschema:"required" jsonschema_description:"Each has its own population, unless population.mix puts them together."`
	Population   Population         `json:"population"`
	Transmission Transmission       `json:"transmission"`

	Evolve   map[string]Inherited      `json:"evolve,omitempty" jsonschema_description:"Settings that a child inherits from its parent, each under a name for its columns."`
	Schedule map[string]map[string]any `json:"schedule,omitempty" jsonschema_description:"For some generations, the keys of population and transmission that change from then on, as in 50: {population.size: 10}."`

	Measures          []string         `json:"measures,omitzero" jsonschema:"uniqueItems=true" jsonschema_description:"What to measure. Left out: all that apply."`
	MeasureSamples    int              `json:"measure_samples" jsonschema:"minimum=1,maximum=100000" jsonschema_description:"Utterances behind each share, for each agent measured."`
	MeasureAgents     int              `json:"measure_agents" jsonschema:"minimum=1,maximum=100000" jsonschema_description:"The most agents measured or probed in a generation."`
	Probes            map[string]Probe `json:"probes,omitempty" jsonschema_description:"Tests of what agents know."`
	CrossLearnability bool             `json:"cross_learnability,omitempty" jsonschema_description:"Teach each last language, and the founders' source, to every learner."`

	RankBy    string         `json:"rank_by,omitempty" jsonschema:"minLength=1" jsonschema_description:"The column to rank learners by. Left out: generalisation, and then retention."`
	Theory    bool           `json:"theory,omitempty" jsonschema_description:"Store the prediction of Nowak's theory with the results."`
	Published []Published    `json:"published,omitempty" jsonschema_description:"Curves to draw over the results."`
	Sweep     map[string]any `json:"sweep,omitempty" jsonschema_description:"For each dotted key, a list or a range of values; or, under together, listed combinations."`
}

// Defaults returns the settings of a scenario that gives no key.
func Defaults() Settings {
	return Settings{
		Seed: 1, Replicates: 1, Generations: 10, RecordEvery: 1, MeasureSamples: 100, MeasureAgents: 20,
		Population:   Population{Size: 1, Interactions: 100, Selection: "proportional", InheritKind: true},
		Transmission: Transmission{Sentences: 100, Teachers: 1, From: "parent"},
	}
}

// FitKeys are those that have a part in a fit. Replicates and transmission concern only the chains that the
// fitted learners are then run in.
var FitKeys = []string{
	"name", "description", "seed", "observed", "meanings", "learners", "sweep", "replicates", "transmission",
}

// A Learner is a plugin with its parameters.
type Learner struct {
	Plugin    string         `json:"plugin" jsonschema:"required,minLength=1" jsonschema_description:"A built-in name, ./a/file beside the scenario, or NAME for patois-learner-NAME on PATH."`
	Params    map[string]any `json:"params,omitempty" jsonschema_description:"See patois plugin list."`
	Sentences *int           `json:"sentences,omitempty" jsonschema:"minimum=0,maximum=10000000" jsonschema_description:"Sentences that its children hear. Left out: transmission.sentences."`
	Limits    Limits         `json:"limits,omitzero" jsonschema_description:"When the plugin counts as broken."`
}

// Limits are those of a plugin's process, as typed.
type Limits struct {
	Idle   string `json:"idle,omitempty" jsonschema_description:"How long it may neither compute nor print, as in 2m. 0 is no limit."`
	Silent string `json:"silent,omitempty" jsonschema_description:"How long it may compute without printing or reporting progress, as in 2h. 0 is no limit."`
	Memory string `json:"memory,omitempty" jsonschema_description:"The most memory that it may hold, as in 8GB. 0 is no limit."`
}

// Published is a curve from elsewhere.
type Published struct {
	File    string            `json:"file" jsonschema:"required,minLength=1" jsonschema_description:"A CSV file with a generation column and a column for each measure."`
	Label   string            `json:"label" jsonschema:"required,minLength=1" jsonschema_description:"Its name in the legend."`
	Learner string            `json:"learner,omitempty" jsonschema_description:"The learner that it belongs beside. Left out: all."`
	Where   map[string]string `json:"where,omitempty" jsonschema_description:"The swept values that it belongs beside."`
}
