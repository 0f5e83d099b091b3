package plugins

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"patois/learners"
	"patois/learners/language"
	wire "patois/proto/patois/learner/v1"
)

// encodeCard introduces a learner that is served by this SDK.
func encodeCard(definition learners.Definition) *wire.IntroduceResponse {
	scales := map[string]*wire.Scale{}
	for name, scale := range definition.Scales {
		scales[name] = &wire.Scale{Unit: scale.Unit, Better: scale.Better}
	}
	return &wire.IntroduceResponse{
		Name:           definition.Name,
		Summary:        definition.Summary,
		Version:        definition.Version,
		Abilities:      convertAll[string](definition.Abilities),
		Measures:       definition.Measures,
		Scales:         scales,
		Schema:         string(definition.Schema()),
		Concurrent:     true,
		HandlesSilence: true,
		Inexact:        definition.Inexact,
		SharesPools:    definition.SharesPools,
	}
}

// decodeCard reads the introduction of the plugin that a spec names, whose file has that digest.
// A built-in one has none.
func decodeCard(reply *wire.IntroduceResponse, spec learners.Spec, digest string) learners.Card {
	fingerprint := strings.Join([]string{reply.Name, reply.Version, digest, reply.SourceDigest}, " ")
	card := learners.Card{
		Info: learners.Info{
			Name:        reply.Name,
			Summary:     reply.Summary,
			Version:     reply.Version,
			Abilities:   convertAll[learners.Ability](reply.Abilities),
			Measures:    reply.Measures,
			Scales:      map[string]learners.Scale{},
			Inexact:     reply.Inexact,
			SharesPools: reply.SharesPools,
		},
		Schema:      []byte(reply.Schema),
		Concurrent:  reply.Concurrent,
		BuiltIn:     digest == "",
		Fingerprint: strings.TrimSpace(fingerprint),
	}
	for name, scale := range reply.Scales {
		card.Scales[name] = learners.Scale{Unit: scale.GetUnit(), Better: scale.GetBetter()}
	}
	for _, source := range reply.Sources {
		path := filepath.Join(filepath.Dir(spec.Plugin), source)
		if IsPath(spec.Plugin) && filepath.IsLocal(path) {
			card.Sources = append(card.Sources, filepath.ToSlash(path))
		}
	}
	return card
}

func checkCard(card learners.Card) error {
	if card.Name == "" {
		return errors.New("it declares no name")
	}
	var schema map[string]json.RawMessage
	err := json.Unmarshal(card.Schema, &schema)
	if err != nil || schema == nil {
		return errors.New("the schema of its parameters is not a JSON object")
	}
	abilities := learners.Abilities()
	for _, ability := range card.Abilities {
		if !slices.Contains(abilities, ability) {
			known := strings.Join(convertAll[string](abilities), ", ")
			return fmt.Errorf("it declares the unknown ability %q; the abilities are %s", ability, known)
		}
	}
	return checkMeasures(card.Info)
}

func checkMeasures(info learners.Info) error {
	for i, name := range info.Measures {
		phrase := language.Phrase(name)
		if !phrase.Valid() || phrase.Len() != 1 || slices.Contains(info.Measures[:i], name) {
			return fmt.Errorf("it declares the measure %q, but each needs its own name, of one word", name)
		}
	}
	for name, scale := range info.Scales {
		if !slices.Contains(info.Measures, name) {
			return fmt.Errorf("it gives a scale for %q, which is not one of its measures", name)
		}
		if !slices.Contains([]string{learners.Higher, learners.Lower, ""}, scale.Better) {
			return fmt.Errorf(`its measure %q is better %q: write "higher", "lower" or nothing`, name, scale.Better)
		}
		if strings.ContainsFunc(scale.Unit, unicode.IsControl) {
			return fmt.Errorf("the unit of its measure %q is not one line of text: %q", name, scale.Unit)
		}
	}
	return nil
}
