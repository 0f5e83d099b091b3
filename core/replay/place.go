package replay

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"patois/agents"
	"patois/core/scenario"
)

// ErrAmbiguous marks a number that is one agent's place and another's name.
var ErrAmbiguous = errors.New("it is ambiguous")

// Place returns that of the filter's agent in a population, or nil if the filter allows any.
func (f Filter) Place(rules *agents.Rules) (*int, error) {
	if f.Agent == "" {
		return nil, nil
	}
	text := norm.NFC.String(f.Agent) // as the edge list's names are
	name := strings.TrimPrefix(text, "name:")
	digits := strings.TrimPrefix(text, "place:")
	named := slices.Index(rules.Names, name)
	place, err := strconv.Atoi(digits)
	isNumber := err == nil
	isPlace := isNumber && place >= 0 && place < rules.MostAgents()
	switch {
	case named >= 0 && isPlace && named != place:
		return nil, fmt.Errorf("--agent %s: %w, as the agent in place %[1]s is named %[3]s; "+
			"write --agent name:%[1]s or --agent place:%[1]s", text, ErrAmbiguous, rules.Names[place])
	case named >= 0:
		return &named, nil
	case isPlace:
		return &place, nil
	case isNumber:
		return nil, fmt.Errorf("--agent must be from 0 to %d", rules.MostAgents()-1)
	case rules.Names == nil:
		return nil, fmt.Errorf("--agent %s: only an edge list gives agents names, so give a place from 0 to %d",
			text, rules.MostAgents()-1)
	}
	return nil, fmt.Errorf("--agent: the edge list has no %q%s", name, scenario.Suggest(name, rules.Names))
}
