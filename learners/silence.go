package learners

import (
	"context"
	"math"
	"slices"

	"patois/learners/language"
)

// dropSilence returns the utterances that a child hears, in a new slice.
func dropSilence(said []*language.Utterance) []*language.Utterance {
	return slices.DeleteFunc(slices.Clone(said), (*language.Utterance).Silent)
}

// rejectSilence overrules the verdict on each empty form of heard, whose verdicts begin at start.
func (v Verdicts) rejectSilence(start int, heard []*language.Utterance) {
	for i, u := range heard {
		if u.Silent() {
			v.set(start+i, Verdict{Accept: false, LogProb: math.Inf(-1)})
		}
	}
}

// HandleSilence gives a pool in another process the rule on silence that [Pool] promises. Unless that
// pool keeps the rule for the speech of its own speakers, their sentences are fetched and sent back.
func HandleSilence(pool Pool, handlesOwnSpeech bool) Pool {
	return silenceHandler{pool, handlesOwnSpeech}
}

type silenceHandler struct {
	Pool
	handlesOwnSpeech bool
}

func (h silenceHandler) Learn(ctx context.Context, lessons Lessons) error {
	speech, err := h.fetch(ctx, lessons.Heard)
	if err != nil {
		return err
	}
	lessons.Heard = speech
	if slices.ContainsFunc(speech.Given, (*language.Utterance).Silent) {
		var passages [][]*language.Utterance
		rest := speech.Given
		for _, count := range speech.Counts {
			passages = append(passages, dropSilence(rest[:count]))
			rest = rest[count:]
		}
		lessons.Heard = Given(passages...)
	}
	return h.Pool.Learn(ctx, lessons)
}

func (h silenceHandler) Explain(ctx context.Context, heard []*language.Utterance, seed uint64) (string, error) {
	return h.Pool.Explain(ctx, dropSilence(heard), seed)
}

func (h silenceHandler) Judge(ctx context.Context, hearing Hearing) (Verdicts, error) {
	speech, err := h.fetch(ctx, hearing.Speech)
	if err != nil {
		return Verdicts{}, err
	}
	hearing.Speech = speech
	verdicts, err := h.Pool.Judge(ctx, hearing)
	if err != nil {
		return Verdicts{}, err
	}
	verdicts.rejectSilence(0, speech.Given)
	return verdicts, nil
}

// fetch returns speech as given utterances, unless it can be left to the pool.
func (h silenceHandler) fetch(ctx context.Context, speech Speech) (Speech, error) {
	if len(speech.Speakers) == 0 || h.handlesOwnSpeech {
		return speech, nil
	}
	said, err := h.Speak(ctx, speech)
	return Speech{Counts: speech.Counts, Given: said}, err
}
