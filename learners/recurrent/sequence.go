package recurrent

import "patois/learners/language"

// A sequence is an utterance as units. It gives the network's input and target at each time step.
type sequence struct {
	meaning, form []unit
	// feedback says that each word of the form is the next input even after a meaning.
	feedback bool
}

// formStart returns the step that predicts the form's first word.
func (s *sequence) formStart() int { return max(len(s.meaning)-1, 0) }

// steps returns the number of steps up to and including the one that predicts the form's end.
func (s *sequence) steps() int { return s.formStart() + len(s.form) + 1 }

// input returns the token on the input at step t.
func (s *sequence) input(t int) unit {
	switch {
	case t < len(s.meaning):
		return s.meaning[t]
	case len(s.meaning) > 0 && !s.feedback:
		return s.meaning[s.formStart()] // the cue stays
	case t == 0:
		return boundary
	}
	return s.form[t-s.formStart()-1]
}

// target returns the token to be predicted at step t.
func (s *sequence) target(t int) unit {
	position := t - s.formStart()
	switch {
	case position < -1:
		return s.meaning[t+1]
	case position == -1:
		return noTarget // the cue comes next
	case position < len(s.form):
		return s.form[position]
	}
	return boundary
}

// An encoder turns utterances into the sequences of one network.
type encoder struct {
	*vocabulary
	feedback bool
}

// encode makes s the sequence of u, in the memory that s has. It reports false if u has an unknown
// token, or a form with a token that is known only from meanings.
func (e encoder) encode(s *sequence, u *language.Utterance) bool {
	s.feedback = e.feedback
	var meaningKnown, formKnown bool
	s.meaning, meaningKnown = e.appendUnits(s.meaning[:0], u.Meaning, len(e.words))
	s.form, formKnown = e.appendUnits(s.form[:0], u.Form, e.sayable)
	return meaningKnown && formKnown
}

// encodeAll returns the sequences of utterances whose tokens are all known.
func (e encoder) encodeAll(heard []*language.Utterance) []sequence {
	sequences := make([]sequence, len(heard))
	for i, u := range heard {
		e.encode(&sequences[i], u)
	}
	return sequences
}
