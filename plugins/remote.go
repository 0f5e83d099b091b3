package plugins

import (
	"context"

	"patois/learners"
	"patois/learners/language"
	wire "patois/proto/patois/learner/v1"
)

// A remotePool is a pool in a plugin's process.
type remotePool struct {
	*client
	id     uint64
	traits learners.Traits
}

func (p *remotePool) Traits() learners.Traits { return p.traits }

func (p *remotePool) Learn(ctx context.Context, lessons learners.Lessons) error {
	request := &wire.LearnRequest{
		Pool: p.id, Into: lessons.Into, Seeds: lessons.Seeds, Heard: encodeSpeech(lessons.Heard),
	}
	_, err := call(ctx, p.client, p.rpc.Learn, request)
	return err
}

func (p *remotePool) Restore(ctx context.Context, into []learners.Slot, texts []string, seeds []uint64) error {
	request := &wire.RestoreRequest{Pool: p.id, Into: into, Texts: encodeTexts(texts), Seeds: seeds}
	_, err := call(ctx, p.client, p.rpc.Restore, request)
	return err
}

func (p *remotePool) Speak(ctx context.Context, speech learners.Speech) ([]*language.Utterance, error) {
	request := &wire.SpeakRequest{Pool: p.id, Speech: encodeSpeech(speech)}
	reply, err := call(ctx, p.client, p.rpc.Speak, request)
	if err != nil {
		return nil, err
	}
	said, err := readSaid(reply.Said, speech.Len(), speech.Meanings)
	return said, badReply(err)
}

func (p *remotePool) Judge(ctx context.Context, hearing learners.Hearing) (learners.Verdicts, error) {
	request := &wire.JudgeRequest{
		Pool:      p.id,
		Speech:    encodeSpeech(hearing.Speech),
		Hearers:   hearing.Hearers,
		Scattered: hearing.Scattered,
		Scored:    hearing.Scored,
	}
	reply, err := call(ctx, p.client, p.rpc.Judge, request)
	if err != nil {
		return learners.Verdicts{}, err
	}
	verdicts, err := readVerdicts(reply, hearing)
	return verdicts, badReply(err)
}

func (p *remotePool) Ask(
	ctx context.Context, question learners.Ability, speakers []learners.Slot, items []*language.Utterance,
) ([]learners.Answer, error) {
	request := &wire.AskRequest{
		Pool: p.id, Question: string(question), Speakers: speakers, Items: encodeUtterances(items),
	}
	reply, err := call(ctx, p.client, p.rpc.Ask, request)
	if err != nil {
		return nil, err
	}
	answers, err := readAnswers(reply, question, items)
	return answers, badReply(err)
}

func (p *remotePool) Inspect(
	ctx context.Context, speakers []learners.Slot, facts ...learners.Fact,
) ([]learners.Values, error) {
	request := encodeFacts(facts)
	request.Pool = p.id
	request.Speakers = speakers
	reply, err := call(ctx, p.client, p.rpc.Inspect, request)
	if err != nil {
		return nil, err
	}
	values, err := readValues(reply, facts, len(speakers))
	return values, badReply(err)
}

func (p *remotePool) Explain(ctx context.Context, heard []*language.Utterance, seed uint64) (string, error) {
	request := &wire.ExplainRequest{Pool: p.id, Heard: encodeUtterances(heard), Seed: seed}
	reply, err := call(ctx, p.client, p.rpc.Explain, request)
	return reply.GetText(), err
}

func (p *remotePool) Copy(ctx context.Context, from, into []learners.Slot) error {
	_, err := call(ctx, p.client, p.rpc.Copy, &wire.CopyRequest{Pool: p.id, From: from, Into: into})
	return err
}

func (p *remotePool) Update(ctx context.Context, updates learners.Updates) error {
	request := &wire.UpdateRequest{
		Pool:       p.id,
		Slots:      updates.Slots,
		Utterances: encodeUtterances(updates.Utterances),
		Roles:      updates.Roles,
		Successes:  updates.Successes,
		Seeds:      updates.Seeds,
	}
	_, err := call(ctx, p.client, p.rpc.Update, request)
	return err
}

func (p *remotePool) Talk(ctx context.Context, exchanges learners.Exchanges) (learners.Outcomes, error) {
	request := &wire.TalkRequest{
		Pool:        p.id,
		Speakers:    exchanges.Speakers,
		Hearers:     exchanges.Hearers,
		Seeds:       exchanges.Seeds,
		Meanings:    encodeTexts(exchanges.Meanings),
		Interpreted: exchanges.Interpreted,
		Transcribed: exchanges.Transcribed,
	}
	reply, err := call(ctx, p.client, p.rpc.Talk, request)
	if err != nil {
		return learners.Outcomes{}, err
	}
	outcomes, err := readOutcomes(reply, exchanges)
	return outcomes, badReply(err)
}

func (p *remotePool) Assign(ctx context.Context, assignment learners.Assignment) error {
	request := &wire.AssignRequest{Pool: p.id, Slots: assignment.Slots, Learners: assignment.Learners}
	for _, setup := range assignment.Added {
		setup.Cores = 0
		request.Added = append(request.Added, encodeSetup(setup, 0))
	}
	_, err := call(ctx, p.client, p.rpc.Assign, request)
	return err
}

func (p *remotePool) Close(ctx context.Context) error {
	_, err := call(ctx, p.client, p.rpc.Close, &wire.CloseRequest{Pool: p.id})
	return err
}
