package finiteug

import (
	"patois/learners"
)

// Params are the plugin's parameters.
type Params struct {
	Algorithm string `json:"algorithm" jsonschema:"enum=memoryless,enum=batch,enum=enumerate,enum=trigger,enum=variational,enum=bayes" jsonschema_description:"How a child picks a grammar. trigger and variational need a family with parameters; batch, enumerate and bayes take at most 65,536 grammars."`
	Family    Family `json:"family" jsonschema_description:"The candidate languages: one of the keys below."`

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
	Table        *string     `json:"table,omitempty" jsonschema:"format=file" jsonschema_description:"A file with a language's name and one of its sentences on each row. Columns of 0 and 1 between them are parameters."`
	Grammars     []string    `json:"grammars,omitempty" jsonschema:"format=file,minItems=2,maxItems=4096" jsonschema_description:"One grammar file for each language, which takes the file's name and may be infinite."`
}

func (p Family) build(files map[string][]byte) (*family, error) {
	var builders []func() (*family, error)
	offer := func(given bool, build func() (*family, error)) {
		if given {
			builders = append(builders, build)
		}
	}
	offer(p.Symmetric != nil, p.Symmetric.build)
	offer(p.Random != nil, p.Random.build)
	offer(p.Parametric != nil, p.Parametric.build)
	offer(p.GibsonWexler != nil, func() (*family, error) { return readTable("gibson-wexler.tsv", gibsonWexler) })
	offer(p.Table != nil, func() (*family, error) { return readTable(*p.Table, files[*p.Table]) })
	offer(p.Grammars != nil, func() (*family, error) { return readGrammars(p.Grammars, files) })
	if len(builders) != 1 {
		return nil, learners.BadParam("family", "give exactly one of symmetric, random, gibson-wexler, parametric, table and grammars")
	}
	return builders[0]()
}

// algorithm returns the algorithm that p names, over a family.
func (p Params) algorithm(f *family) (algorithm, error) {
	for _, param := range []struct {
		name, owner string
		given       bool
	}{
		{"rate", "variational", p.Rate != nil},
		{"prior", "bayes", p.Prior != nil},
		{"noise", "bayes", p.Noise != nil},
		{"choice", "bayes", p.Choice != nil},
	} {
		if param.given && param.owner != p.Algorithm {
			return nil, learners.BadParam(param.name, "applies to %s, not to %s", param.owner, p.Algorithm)
		}
	}
	build, ok := map[string]func(*family, Params) (algorithm, error){
		"memoryless": newMemoryless, "batch": newBatch, "enumerate": newEnumerate,
		"trigger": newTrigger, "variational": newVariational, "bayes": newBayes,
	}[p.Algorithm]
	if !ok {
		return nil, learners.BadParam("algorithm", "there is no algorithm %q", p.Algorithm)
	}
	return build(f, p)
}
