package plugins

import (
	"errors"
	"strings"

	"patois/learners"
	"patois/learners/language"
	wire "patois/proto/patois/learner/v1"
)

// convertAll converts between slices of string types.
func convertAll[To, From ~string](from []From) []To {
	var to []To
	for _, text := range from {
		to = append(to, To(text))
	}
	return to
}

func encodeSetup(setup learners.Setup, slots int) *wire.OpenRequest {
	return &wire.OpenRequest{
		Params:        string(setup.Params),
		Files:         setup.Files,
		Tokens:        setup.Tokens,
		MeaningTokens: setup.MeaningTokens,
		Meanings:      convertAll[string](setup.Meanings),
		State:         setup.State,
		Cores:         uint32(setup.Cores),
		Slots:         uint32(slots),
	}
}

func decodeSetup(request *wire.OpenRequest) learners.Setup {
	return learners.Setup{
		Params:        []byte(request.Params),
		Files:         request.Files,
		Tokens:        request.Tokens,
		MeaningTokens: request.MeaningTokens,
		Meanings:      convertAll[language.Phrase](request.Meanings),
		State:         request.State,
		Cores:         int(request.Cores),
	}
}

func encodeRefusal(err error) *wire.Refusal {
	fault, ok := errors.AsType[*learners.ParamError](err)
	if !ok {
		fault = &learners.ParamError{Reason: err.Error()}
	}
	return &wire.Refusal{Param: fault.Param, Reason: strings.ToValidUTF8(fault.Reason, "?")}
}

func decodeRefusal(refusal *wire.Refusal) error {
	return &learners.ParamError{Param: refusal.Param, Reason: refusal.Reason}
}

func encodeTexts[T ~string](items []T) *wire.Texts {
	distinct, order := learners.Distinct(items)
	return &wire.Texts{Texts: convertAll[string](distinct), Order: order}
}

func decodeTexts[T ~string](list *wire.Texts) ([]T, error) {
	if err := checkBelow(list.GetOrder(), len(list.GetTexts()), "text"); err != nil {
		return nil, err
	}
	return learners.AppendPicked(nil, convertAll[T](list.GetTexts()), list.GetOrder()), nil
}

func encodeUtterances(utterances []*language.Utterance) *wire.Utterances {
	distinct, order := language.Distinct(utterances)
	list := &wire.Utterances{Forms: make([]string, len(distinct)), Order: order}
	for i, utterance := range distinct {
		list.Forms[i] = string(utterance.Form)
		if utterance.Meaning == "" {
			continue
		}
		if list.Meanings == nil {
			list.Meanings = make([]string, len(distinct))
		}
		list.Meanings[i] = string(utterance.Meaning)
	}
	return list
}

// decodeUtterances gives each sentence the Memo of an analyser, unless that is nil.
func decodeUtterances(list *wire.Utterances, analyser learners.Analyser) ([]*language.Utterance, error) {
	forms := list.GetForms()
	meanings := list.GetMeanings()
	err := errors.Join(
		checkCount(len(meanings), countIf(len(meanings) > 0, len(forms)), "meanings"),
		checkBelow(list.GetOrder(), len(forms), "sentence"),
	)
	if err != nil {
		return nil, err
	}
	// Each is allocated alone, so that a speaker who keeps one does not keep the whole message.
	distinct := make([]*language.Utterance, len(forms))
	for i, form := range forms {
		distinct[i] = &language.Utterance{Form: language.Phrase(form)}
	}
	for i, meaning := range meanings {
		distinct[i].Meaning = language.Phrase(meaning)
	}
	for _, u := range distinct {
		if analyser != nil && !u.Silent() {
			u.Memo = analyser.Analyse(u)
		}
	}
	return learners.AppendPicked(nil, distinct, list.GetOrder()), nil
}

func encodeSpeech(speech learners.Speech) *wire.Speech {
	return &wire.Speech{
		Counts:   speech.Counts,
		Given:    encodeUtterances(speech.Given),
		Speakers: speech.Speakers,
		Seeds:    speech.Seeds,
		Meanings: encodeTexts(speech.Meanings),
	}
}

// decodeSpeech also checks the speech's shape.
func decodeSpeech(message *wire.Speech, pool servedPool) (learners.Speech, error) {
	given, badGiven := decodeUtterances(message.GetGiven(), pool.analyser)
	meanings, badMeanings := decodeTexts[language.Phrase](message.GetMeanings())
	speech := learners.Speech{
		Counts:   message.GetCounts(),
		Given:    given,
		Speakers: message.GetSpeakers(),
		Seeds:    message.GetSeeds(),
		Meanings: meanings,
	}
	if len(speech.Speakers) == 0 {
		return speech, errors.Join(badGiven, checkCount(len(given), speech.Len(), "utterances"))
	}
	return speech, errors.Join(
		badMeanings,
		checkSlots(speech.Speakers, len(speech.Counts), pool.slots),
		checkCount(len(speech.Seeds), len(speech.Counts), "seeds"),
		checkCount(len(meanings), countIf(len(meanings) > 0, speech.Len()), "meanings"),
	)
}

// decodeExchanges also checks their shape, for a pool with that many slots.
func decodeExchanges(request *wire.TalkRequest, slots int) (learners.Exchanges, error) {
	meanings, badMeanings := decodeTexts[language.Phrase](request.Meanings)
	exchanges := learners.Exchanges{
		Speakers:    request.Speakers,
		Hearers:     request.Hearers,
		Seeds:       request.Seeds,
		Meanings:    meanings,
		Interpreted: request.Interpreted,
		Transcribed: request.Transcribed,
	}
	return exchanges, errors.Join(
		badMeanings,
		checkSlots(exchanges.Speakers, exchanges.Len(), slots),
		checkSlots(exchanges.Hearers, exchanges.Len(), slots),
		checkCount(len(meanings), countIf(len(meanings) > 0, exchanges.Len()), "meanings"),
	)
}

func hasProbabilities(question learners.Ability) bool {
	return question == learners.Predict || question == learners.ScoreTokens
}

func encodeAnswers(answers []learners.Answer, question learners.Ability) (*wire.AskResponse, error) {
	reply := &wire.AskResponse{}
	var phrases []language.Phrase
	for _, answer := range answers {
		count := len(answer.Phrases)
		if question == learners.ScoreTokens {
			count = len(answer.Probabilities)
		}
		due := countIf(hasProbabilities(question), count)
		if err := checkCount(len(answer.Probabilities), due, "probabilities"); err != nil {
			return nil, err
		}
		reply.Counts = append(reply.Counts, uint32(count))
		reply.Probabilities = append(reply.Probabilities, answer.Probabilities...)
		phrases = append(phrases, answer.Phrases...)
	}
	reply.Phrases = encodeTexts(phrases)
	return reply, nil
}
