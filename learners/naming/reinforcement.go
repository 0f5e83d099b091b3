package naming

import (
	"context"
	"fmt"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// maxPairs bounds the meanings times the signals, as an agent has two weights for each pair.
const maxPairs = 1_000_000

// reinforcement is the Roth-Erev learner.
type reinforcement struct {
	Params
	meanings, signals   []language.Phrase
	meaningAt, signalAt map[language.Phrase]int
	initialWeight       float64
}

func newReinforcement(p Params, setup learners.Setup) (learners.Learner, error) {
	if len(setup.Meanings) == 0 {
		return nil, learners.BadParam("rule", "roth-erev needs a space of meanings, such as meanings: {sizes: [2]}")
	}
	r := &reinforcement{
		Params:        p,
		meanings:      setup.Meanings,
		meaningAt:     map[language.Phrase]int{},
		signalAt:      map[language.Phrase]int{},
		initialWeight: learners.ValueOr(p.InitialWeight, 1),
	}
	for i, meaning := range r.meanings {
		r.meaningAt[meaning] = i
	}
	for i, text := range signalTexts(p, setup) {
		signal := language.Tokenise(text, false)
		if signal == "" || !signal.Valid() {
			return nil, learners.BadParam("signals", "%q cannot be said", text)
		}
		_, repeated := r.signalAt[signal]
		if repeated {
			return nil, learners.BadParam("signals", "%q is listed twice", text)
		}
		r.signals = append(r.signals, signal)
		r.signalAt[signal] = i
	}
	if len(r.meanings)*len(r.signals) > maxPairs {
		return nil, learners.BadParam("rule", "roth-erev weighs every pair of a meaning and a signal, "+
			"and %d × %d is over its limit of %d", len(r.meanings), len(r.signals), maxPairs)
	}
	return r, nil
}

// signalTexts returns the signals that were given, or else the founders' tokens, or else one for each meaning.
func signalTexts(p Params, setup learners.Setup) []string {
	if p.Signals != nil {
		return p.Signals
	}
	if len(setup.Tokens) > 0 {
		return setup.Tokens
	}
	texts := make([]string, len(setup.Meanings))
	for i := range texts {
		texts[i] = fmt.Sprint("s", i)
	}
	return texts
}

// Vocabulary returns the tokens of the signals.
func (r *reinforcement) Vocabulary() []string {
	var tokens []string
	for _, signal := range r.signals {
		tokens = append(tokens, signal.Words()...)
	}
	return language.Union(tokens)
}

// pairOf returns the numbers of an utterance's meaning and signal, if it has both.
func (r *reinforcement) pairOf(u *language.Utterance) (meaning, signal int, ok bool) {
	meaning, isMeaning := r.meaningAt[u.Meaning]
	signal, isSignal := r.signalAt[u.Form]
	return meaning, signal, isMeaning && isSignal
}

// Learn counts each utterance as a success in both roles.
func (r *reinforcement) Learn(
	_ context.Context, heard []*language.Utterance, rng *random.Stream,
) (learners.Speaker, error) {
	s := r.newSignaller(rng)
	for _, u := range heard {
		meaning, signal, ok := r.pairOf(u)
		if ok {
			s.sending[meaning][signal]++
			s.receiving[signal][meaning]++
		}
	}
	return s, nil
}

// A signaller is a speaker that learns by reinforcement.
type signaller struct {
	learner *reinforcement
	// sending has an urn of signals for each meaning, and receiving an urn of meanings for each signal.
	sending, receiving []urn
	// seed draws its reading of each signal. Every update draws a new one, so each exchange has its own reading.
	seed uint64
}

// newSignaller returns one with the initial weights, in urns of its own.
func (r *reinforcement) newSignaller(rng *random.Stream) *signaller {
	return &signaller{
		learner:   r,
		sending:   r.newUrns(len(r.meanings), len(r.signals)),
		receiving: r.newUrns(len(r.signals), len(r.meanings)),
		seed:      rng.Uint64(),
	}
}

func (r *reinforcement) newUrns(count, choices int) []urn {
	urns := make([]urn, count)
	for i := range urns {
		urns[i] = slices.Repeat(urn{r.initialWeight}, choices)
	}
	return urns
}

// Speak draws a signal for each meaning. With no meanings, it draws those uniformly.
func (s *signaller) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	r := s.learner
	for i := range said {
		u := &language.Utterance{}
		if len(meanings) > 0 {
			u.Meaning = meanings[i]
		} else {
			u.Meaning = r.meanings[rng.IntN(len(r.meanings))]
		}
		meaning, known := r.meaningAt[u.Meaning]
		if known {
			u.Form = r.signals[s.sending[meaning].draw(rng)]
		}
		said[i] = u
	}
	return nil
}

// Judge accepts a signal that it favours for the meaning or, if there is none, for any.
func (s *signaller) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		verdicts[i] = learners.Verdict{Accept: s.accepts(u)}
	}
	return nil
}

func (s *signaller) accepts(u *language.Utterance) bool {
	signal, known := s.learner.signalAt[u.Form]
	if !known {
		return false
	}
	favours := func(signals urn) bool { return slices.Contains(signals.favoured(), signal) }
	if u.Meaning == "" {
		return slices.ContainsFunc(s.sending, favours)
	}
	meaning, known := s.learner.meaningAt[u.Meaning]
	return known && favours(s.sending[meaning])
}

// Interpret returns one meaning, drawn in proportion to the weights, and none for a form that is no signal.
func (s *signaller) Interpret(form language.Phrase) ([]language.Phrase, error) {
	signal, known := s.learner.signalAt[form]
	if !known {
		return nil, nil
	}
	rng := random.New(random.Derive(s.seed, uint64(signal)))
	meaning := s.receiving[signal].draw(rng)
	return []language.Phrase{s.learner.meanings[meaning]}, nil
}

// Produce gives the likeliest signal for each meaning; of equals, the first.
func (s *signaller) Produce(meanings []language.Phrase) ([]language.Phrase, error) {
	forms := make([]language.Phrase, len(meanings))
	for i := range meanings {
		meaning, known := s.learner.meaningAt[meanings[i]]
		if known {
			forms[i] = s.learner.signals[s.sending[meaning].likeliest()]
		}
	}
	return forms, nil
}

// Update reinforces the choice that it made in a success.
func (s *signaller) Update(
	u *language.Utterance, role learners.Role, success bool, rng *random.Stream,
) (learners.Speaker, error) {
	next := *s
	next.seed = rng.Uint64()
	meaning, signal, ok := s.learner.pairOf(u)
	if !success || !ok {
		return &next, nil
	}
	if role == learners.AsSpeaker {
		next.sending = reinforced(s.sending, meaning, signal)
	} else {
		next.receiving = reinforced(s.receiving, signal, meaning)
	}
	return &next, nil
}
