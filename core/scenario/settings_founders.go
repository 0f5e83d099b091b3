package scenario

import "github.com/invopop/jsonschema"

// Founders has one source, or none if they hear no sentence.
type Founders struct {
	Text
	Random    *Random `json:"random,omitempty" jsonschema_description:"Random strings: with meanings, one for each."`
	State     *string `json:"state,omitempty" jsonschema_description:"Text from which every founder is restored."`
	Holdout   float64 `json:"holdout,omitempty" jsonschema:"minimum=0,exclusiveMaximum=1" jsonschema_description:"The share of the source's distinct sentences that founders never hear, and are tested on."`
	Test      *Test   `json:"test,omitempty" jsonschema_description:"A corpus of sentences that founders never hear, and are tested on: its files, or a mapping such as {corpus: FILE, format: text}."`
	Sentences *int    `json:"sentences,omitempty" jsonschema:"minimum=0,maximum=10000000" jsonschema_description:"Sentences that each founder hears. Left out: a whole corpus, and else transmission.sentences."`
	Draw      string  `json:"draw,omitempty" jsonschema:"enum=with_replacement,enum=without_replacement,enum=in_order" jsonschema_description:"How those sentences are picked from a corpus. The default is with_replacement."`
	MinCount  int     `json:"min_count,omitempty" jsonschema:"minimum=1,maximum=1000000000" jsonschema_description:"A word that occurs less often in the corpus, apart from what is held out, becomes <unk>, in tests and probes too."`
}

// Blank reports whether the founders start with nothing.
func (f Founders) Blank() bool {
	hasSource := f.Corpus != nil || f.Grammar != "" || f.Random != nil || f.State != nil
	return !hasSource && f.Sentences != nil && *f.Sentences == 0
}

// Random describes random strings.
type Random struct {
	Alphabet []string `json:"alphabet" jsonschema:"required,minItems=1,uniqueItems=true" jsonschema_description:"The tokens."`
	Length   []int    `json:"length" jsonschema:"required,minItems=2,maxItems=2,minimum=1,maximum=1000" jsonschema_description:"The least and the greatest length."`
}

// Observed is a table of chain, generation, form and optionally meaning.
type Observed struct {
	CorpusKeys
	Splitting
	Children *int `json:"children,omitempty" jsonschema:"minimum=1,maximum=10000" jsonschema_description:"The children that patois fit averages the scores of a learner over, unless it is deterministic. The default is 20."`
}

// JSONSchemaExtend requires the corpus.
func (Observed) JSONSchemaExtend(schema *jsonschema.Schema) { schema.Required = []string{"corpus"} }
