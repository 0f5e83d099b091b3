package learners

import "patois/learners/language"

// An Analyser is a learner that sets [language.Utterance.Memo] also on what comes from another process. It is no
// ability: it changes no result, and only Go's utterances have a Memo.
type Analyser interface {
	// Analyse returns the Memo. It is called once for a sentence, however many speakers hear that in one call.
	Analyse(u *language.Utterance) any
}

// Analyse makes the pool an [Analyser]. It asks its first learner, if that is one.
func (p *localPool) Analyse(u *language.Utterance) any {
	analyser, ok := p.learners[0].(Analyser)
	if !ok {
		return nil
	}
	return analyser.Analyse(u)
}
