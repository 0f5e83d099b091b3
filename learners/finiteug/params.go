package finiteug

import (
	"patois/learners"
	"patois/learners/bayes"
)

// Params are the plugin's parameters.
type Params struct {
	Algorithm string `json:"algorithm" jsonschema:"enum=memoryless,enum=batch,enum=enumerate,enum=trigger,enum=variational,enum=bayes" jsonschema_description:"How a child picks a grammar. trigger and variational need a family with parameters; batch, enumerate and bayes take at most 65,536 grammars."`
	Family    Family `json:"family" jsonschema_description:"The candidate languages: one of the keys below."`

	Track  bool      `json:"track,omitempty" jsonschema_description:"For memoryless, trigger and variational: give the measure last_change, the sentences that a child heard until it last changed its guess."`
	Rate   *float64  `json:"rate,omitempty" jsonschema:"exclusiveMinimum=0,maximum=1" jsonschema_description:"For variational: the share of the way that a probability moves at each sentence. Left out, 0.02."`
	Prior  []float64 `json:"prior,omitempty" jsonschema_description:"For bayes: a positive weight for each grammar, in the family's order. Left out, all are equal."`
	Noise  *float64  `json:"noise,omitempty" jsonschema:"minimum=0,maximum=1" jsonschema_description:"For bayes: the chance that a sentence comes from a uniformly drawn grammar. Speakers slip so, and learners allow for it. Left out, 0."`
	Choice *string   `json:"choice,omitempty" jsonschema:"enum=sample,enum=maximum" jsonschema_description:"For bayes: sample from the posterior, or take its maximum. Left out, sample."`
}

// Family names one kind of family.
type Family struct {
	Symmetric    *Symmetric  `json:"symmetric,omitempty" jsonschema_description:"Languages that share one common part."`
	Random       *Random     `json:"random,omitempty" jsonschema_description:"Languages drawn independently from a pool of sentences."`
	GibsonWexler *struct{}   `json:"gibson-wexler,omitempty" jsonschema_description:"The word orders L1 to L8 of three parameters. Write gibson-wexler: {}."`
	Parametric   *Parametric `json:"parametric,omitempty" jsonschema_description:"Every setting of some binary parameters."`
	Table        *string     `json:"table,omitempty" jsonschema:"format=file" jsonschema_description:"A file with a language's name and one of its sentences on each row. Columns of 0 and 1 are parameters."`
	Grammars     []string    `json:"grammars,omitempty" jsonschema:"format=file,minItems=2,maxItems=4096" jsonschema_description:"One grammar file for each language, which takes the file's name and may be infinite."`
	TableOptions
}

// build returns the family that p names. files has the contents of any files that it mentions.
func (p Family) build(files map[string][]byte) (*family, error) {
	kinds := 0
	for _, given := range []bool{
		p.Symmetric != nil, p.Random != nil, p.GibsonWexler != nil,
		p.Parametric != nil, p.Table != nil, p.Grammars != nil,
	} {
		if given {
			kinds++
		}
	}
	switch {
	case kinds != 1:
		return nil, learners.BadParam("family",
			"give exactly one of symmetric, random, gibson-wexler, parametric, table and grammars")
	case p.Table == nil && p.TableOptions != TableOptions{}:
		return nil, learners.BadParam("family", "columns, header, format and separator apply only to a table")
	case p.Symmetric != nil:
		return p.Symmetric.build()
	case p.Random != nil:
		return p.Random.build()
	case p.GibsonWexler != nil:
		return readTable("gibson-wexler.tsv", gibsonWexler, TableOptions{})
	case p.Parametric != nil:
		return p.Parametric.build()
	case p.Table != nil:
		return readTable(*p.Table, files[*p.Table], p.TableOptions)
	default:
		return readGrammars(p.Grammars, files)
	}
}

// algorithms has the constructor of each algorithm, by name.
var algorithms = map[string]func(*family, Params) (algorithm, error){
	"memoryless":  newMemoryless,
	"batch":       newBatch,
	"enumerate":   newEnumerate,
	"trigger":     newTrigger,
	"variational": newVariational,
	"bayes":       newBayes,
}

// algorithm returns the algorithm that p names, over a family. It refuses a parameter of another algorithm.
func (p Params) algorithm(f *family) (algorithm, error) {
	for _, param := range []struct {
		name, algorithm string
		given           bool
	}{
		{"rate", "variational", p.Rate != nil},
		{"prior", "bayes", p.Prior != nil},
		{"noise", "bayes", p.Noise != nil},
		{"choice", "bayes", p.Choice != nil},
	} {
		if param.given && param.algorithm != p.Algorithm {
			return nil, learners.BadParam(param.name, "applies to %s, not to %s", param.algorithm, p.Algorithm)
		}
	}
	build, ok := algorithms[p.Algorithm]
	if !ok {
		return nil, learners.BadParam("algorithm", "there is no algorithm %q", p.Algorithm)
	}
	return build(f, p)
}

// maxGrammars is the most that a table may have, or that an algorithm which weighs them all will take.
const maxGrammars = bayes.MaxHypotheses

// needFewGrammars refuses a family that is too large for an algorithm which weighs every grammar.
func needFewGrammars(f *family, algorithm string) error {
	if f.size > maxGrammars {
		return learners.BadParam("algorithm",
			"%s weighs every grammar against the data, and %d are over its limit of %d: "+
				"use fewer parameters, or trigger, variational or memoryless", algorithm, f.size, maxGrammars)
	}
	return nil
}

// needParameters refuses a family without parameters for an algorithm that sets them.
func needParameters(f *family, algorithm string) error {
	if f.space == nil {
		return learners.BadParam("algorithm", "%s sets binary parameters, and this family has none: "+
			"use gibson-wexler, parametric, or a table with parameter columns", algorithm)
	}
	return nil
}
