package kirby

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"patois/learners/language"
	"patois/learners/random"
)

// A grammar has sentence rules and categories of words, each oldest first.
type grammar struct {
	rules      []*rule
	categories []*category
	// named counts the categories ever made.
	named int
	// log, if set, receives each step of induction.
	log *strings.Builder
}

// A rule pairs a meaning with a form. For each feature it has a value of its own, or a category.
type rule struct {
	slots []slot
	// body has letters, and one gap for each feature that has a category.
	body []string
	// settled says that the rule has been compared with the grammar since either changed it.
	settled bool
}

type slot struct {
	value    string
	category *category
}

// A category has words for values of one feature.
type category struct {
	name    string
	feature int
	words   []word
}

type word struct {
	value   string
	letters []string
}

// gap stands in a body for the word of a feature. No token holds a tab, so none looks like one.
func gap(feature int) string { return "\t" + strconv.Itoa(feature) }

func isGap(symbol string) bool { return symbol[0] == '\t' }

func featureOf(gap string) int {
	feature, _ := strconv.Atoi(gap[1:]) // gap wrote it
	return feature
}

// wordFor returns the oldest word for a value, or nil.
func (c *category) wordFor(value string) []string {
	for i := range c.words {
		if c.words[i].value == value {
			return c.words[i].letters
		}
	}
	return nil
}

func (c *category) has(w word) bool {
	return slices.ContainsFunc(c.words, func(own word) bool { return own.value == w.value && slices.Equal(own.letters, w.letters) })
}

func (s slot) expresses(value string) bool {
	return s.value == value || s.category != nil && s.category.wordFor(value) != nil
}

// distance counts the features of a meaning that r cannot express, but stops after most.
func (r *rule) distance(values []string, most int) (missing int) {
	for f := 0; f < len(values) && missing <= most; f++ {
		if !r.slots[f].expresses(values[f]) {
			missing++
		}
	}
	return missing
}

// ruleFor returns the oldest rule that expresses a meaning, or nil.
func (g *grammar) ruleFor(values []string) *rule {
	for _, r := range g.rules {
		if len(values) == len(r.slots) && r.distance(values, 0) == 0 {
			return r
		}
	}
	return nil
}

// form returns what the grammar says for a meaning, which is empty if it has no rule for it.
func (g *grammar) form(values []string) language.Phrase {
	if r := g.ruleFor(values); r != nil {
		return language.Join(r.say(values, nil)...)
	}
	return ""
}

// nearest draws one of the rules that miss the fewest features of a meaning. If there are no
// rules, it returns one that misses them all.
func (g *grammar) nearest(values []string, rng *random.Stream) *rule {
	best, least, ties := &rule{slots: make([]slot, len(values))}, len(values), 0
	for _, r := range g.rules {
		distance := r.distance(values, least)
		if distance < least {
			least, ties = distance, 0
		}
		if distance == least {
			if ties++; rng.IntN(ties) == 0 {
				best = r
			}
		}
	}
	return best
}

// say returns r's form for a meaning, with an invented string for each part that is wrong: a word
// that a category lacks and, if a value of r's own differs, each run of r's own letters.
func (r *rule) say(values []string, invented func() []string) (form []string) {
	wrong := false
	for f, s := range r.slots {
		wrong = wrong || s.category == nil && s.value != values[f]
	}
	for i, symbol := range r.body {
		switch {
		case isGap(symbol):
			f := featureOf(symbol)
			letters := r.slots[f].category.wordFor(values[f])
			if letters == nil {
				letters = invented()
			}
			form = append(form, letters...)
		case !wrong:
			form = append(form, symbol)
		case i == 0 || isGap(r.body[i-1]):
			form = append(form, invented()...)
		}
	}
	if wrong && !slices.ContainsFunc(r.body, func(symbol string) bool { return !isGap(symbol) }) {
		form = append(form, invented()...)
	}
	return form
}

// pairs reports whether some rule derives a form with a meaning.
func (g *grammar) pairs(values, form []string) bool {
	wanted := holistic(values, form)
	return slices.ContainsFunc(g.rules, func(r *rule) bool { return len(values) == len(r.slots) && r.subsumes(wanted) })
}

func holistic(values, form []string) *rule {
	r := &rule{slots: make([]slot, len(values)), body: form}
	for f, value := range values {
		r.slots[f].value = value
	}
	return r
}

// subsumes reports whether other is r, or r with some of its gaps filled by words.
func (r *rule) subsumes(other *rule) bool {
	for f, s := range r.slots {
		if s != other.slots[f] && (s.category == nil || other.slots[f].category != nil) {
			return false
		}
	}
	return r.match(r.body, other.body, slices.Clone(other.slots), func() bool { return true })
}

// readings yields each meaning that r pairs with a form, in a slice that it reuses.
func (r *rule) readings(form []string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		slots, values := make([]slot, len(r.slots)), make([]string, len(r.slots))
		r.match(r.body, form, slots, func() bool {
			for f := range values {
				values[f] = r.slots[f].value + slots[f].value // one of the two is empty
			}
			return !yield(values)
		})
	}
}

// match lays the rest of r's body over the rest of a form, in each way, until done returns true.
// A gap takes a word for the value that slots gives or, if that is blank, for any, which it fills in.
func (r *rule) match(body, form []string, slots []slot, done func() bool) bool {
	same := commonPrefix(body, form)
	if body, form = body[same:], form[same:]; len(body) == 0 || !isGap(body[0]) {
		return len(body) == 0 && len(form) == 0 && done()
	}
	f := featureOf(body[0])
	given := slots[f]
	for _, w := range r.slots[f].category.words {
		if (given.value == w.value || given == slot{}) && commonPrefix(w.letters, form) == len(w.letters) {
			slots[f].value = w.value
			if r.match(body[1:], form[len(w.letters):], slots, done) {
				return true
			}
			slots[f] = given
		}
	}
	return false
}

func commonPrefix(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
