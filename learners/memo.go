package learners

import "patois/learners/language"

// An Analyser is a learner that sets [language.Utterance.Memo] also on what comes from another process. It is no
// ability: it changes no result, and only Go's utterances have a Memo.
type Analyser interface {
	// Analyse returns the Memo of an utterance that is not silent. It is called concurrently, and once for a
	// sentence, however many speakers hear that in one call. In a shared pool, the first learner analyses for all.
	Analyse(u *language.Utterance) any
}

// AnalyserOf returns the first learner of a pool from [NewPool], or nil if that is no Analyser.
func AnalyserOf(pool Pool) Analyser {
	analyser, _ := pool.(*localPool).learners[0].(Analyser)
	return analyser
}
