package plugins

import (
	"context"

	"patois/learners"
	wire "patois/proto/patois/learner/v1"
)

// Each method here checks the shape of a request, and passes it to one of the server's pools.

func (s *server) Learn(ctx context.Context, r *wire.LearnRequest) (*wire.LearnResponse, error) {
	pool, badPool := s.pool(r.Pool)
	heard, badSpeech := decodeSpeech(r.Heard, pool)
	badSlots := checkSlots(r.Into, len(heard.Counts), pool.slots)
	badSeeds := checkCount(len(r.Seeds), len(heard.Counts), "seeds")
	if err := badRequest(badPool, badSpeech, badSlots, badSeeds); err != nil {
		return nil, err
	}
	ctx = learners.WithProgress(ctx, s.report)
	err := pool.Learn(ctx, learners.Lessons{Into: r.Into, Seeds: r.Seeds, Heard: heard})
	return &wire.LearnResponse{}, err
}

func (s *server) Restore(ctx context.Context, r *wire.RestoreRequest) (*wire.RestoreResponse, error) {
	pool, badPool := s.pool(r.Pool)
	texts, badTexts := decodeTexts[string](r.Texts)
	badSlots := checkSlots(r.Into, len(texts), pool.slots)
	badSeeds := checkCount(len(r.Seeds), len(texts), "seeds")
	if err := badRequest(badPool, badTexts, badSlots, badSeeds); err != nil {
		return nil, err
	}
	err := pool.Restore(ctx, r.Into, texts, r.Seeds)
	return &wire.RestoreResponse{}, err
}

func (s *server) Speak(ctx context.Context, r *wire.SpeakRequest) (*wire.SpeakResponse, error) {
	pool, badPool := s.pool(r.Pool)
	speech, badSpeech := decodeSpeech(r.Speech, pool)
	if err := badRequest(badPool, badSpeech); err != nil {
		return nil, err
	}
	said, err := pool.Speak(ctx, speech)
	return &wire.SpeakResponse{Said: encodeUtterances(said)}, err
}

func (s *server) Judge(ctx context.Context, r *wire.JudgeRequest) (*wire.JudgeResponse, error) {
	pool, badPool := s.pool(r.Pool)
	speech, badSpeech := decodeSpeech(r.Speech, pool)
	hearers := len(speech.Counts)
	if r.Scattered {
		hearers = speech.Len()
	}
	badSlots := checkSlots(r.Hearers, hearers, pool.slots)
	if err := badRequest(badPool, badSpeech, badSlots); err != nil {
		return nil, err
	}
	hearing := learners.Hearing{Speech: speech, Hearers: r.Hearers, Scattered: r.Scattered, Scored: r.Scored}
	verdicts, err := pool.Judge(ctx, hearing)
	return &wire.JudgeResponse{Accepted: verdicts.Accepted, LogProbs: verdicts.LogProbs}, err
}

func (s *server) Ask(ctx context.Context, r *wire.AskRequest) (*wire.AskResponse, error) {
	pool, badPool := s.pool(r.Pool)
	items, badItems := decodeUtterances(r.Items, pool.analyser)
	badSlots := checkSlots(r.Speakers, len(items), pool.slots)
	if err := badRequest(badPool, badItems, badSlots); err != nil {
		return nil, err
	}
	question := learners.Ability(r.Question)
	answers, err := pool.Ask(ctx, question, r.Speakers, items)
	if err != nil {
		return nil, err
	}
	return encodeAnswers(answers, question)
}

func (s *server) Inspect(ctx context.Context, r *wire.InspectRequest) (*wire.InspectResponse, error) {
	pool, badPool := s.pool(r.Pool)
	badSlots := checkBelow(r.Speakers, pool.slots, "slot")
	if err := badRequest(badPool, badSlots); err != nil {
		return nil, err
	}
	facts := decodeFacts(r)
	values, err := pool.Inspect(ctx, r.Speakers, facts...)
	return encodeValues(facts, values), err
}

func (s *server) Explain(ctx context.Context, r *wire.ExplainRequest) (*wire.ExplainResponse, error) {
	pool, badPool := s.pool(r.Pool)
	heard, badHeard := decodeUtterances(r.Heard, pool.analyser)
	if err := badRequest(badPool, badHeard); err != nil {
		return nil, err
	}
	text, err := pool.Explain(ctx, heard, r.Seed)
	return &wire.ExplainResponse{Text: text}, err
}

func (s *server) Copy(ctx context.Context, r *wire.CopyRequest) (*wire.CopyResponse, error) {
	pool, badPool := s.pool(r.Pool)
	badFrom := checkBelow(r.From, pool.slots, "slot")
	badInto := checkSlots(r.Into, len(r.From), pool.slots)
	if err := badRequest(badPool, badFrom, badInto); err != nil {
		return nil, err
	}
	return &wire.CopyResponse{}, pool.Copy(ctx, r.From, r.Into)
}

func (s *server) Update(ctx context.Context, r *wire.UpdateRequest) (*wire.UpdateResponse, error) {
	pool, badPool := s.pool(r.Pool)
	utterances, badUtterances := decodeUtterances(r.Utterances, pool.analyser)
	badSlots := checkSlots(r.Slots, len(utterances), pool.slots)
	badRoles := checkCount(len(r.Roles), len(utterances), "roles")
	badSuccesses := checkCount(len(r.Successes), len(utterances), "successes")
	badSeeds := checkCount(len(r.Seeds), len(utterances), "seeds")
	if err := badRequest(badPool, badUtterances, badSlots, badRoles, badSuccesses, badSeeds); err != nil {
		return nil, err
	}
	updates := learners.Updates{
		Slots: r.Slots, Utterances: utterances, Roles: r.Roles, Successes: r.Successes, Seeds: r.Seeds,
	}
	return &wire.UpdateResponse{}, pool.Update(ctx, updates)
}

func (s *server) Talk(ctx context.Context, r *wire.TalkRequest) (*wire.TalkResponse, error) {
	pool, badPool := s.pool(r.Pool)
	exchanges, badExchanges := decodeExchanges(r, pool.slots)
	if err := badRequest(badPool, badExchanges); err != nil {
		return nil, err
	}
	outcomes, err := pool.Talk(ctx, exchanges)
	return &wire.TalkResponse{Successes: outcomes.Successes, Said: encodeUtterances(outcomes.Said)}, err
}

func (s *server) Assign(ctx context.Context, r *wire.AssignRequest) (*wire.AssignResponse, error) {
	pool, badPool := s.pool(r.Pool)
	badSlots := checkSlots(r.Slots, len(r.Learners), pool.slots)
	if err := badRequest(badPool, badSlots); err != nil {
		return nil, err
	}
	assignment := learners.Assignment{Slots: r.Slots, Learners: r.Learners}
	for _, added := range r.Added {
		assignment.Added = append(assignment.Added, decodeSetup(added))
	}
	return &wire.AssignResponse{}, pool.Assign(ctx, assignment)
}
