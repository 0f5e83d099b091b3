"""The batched form of a learner. Each method of Pool that takes a request serves the call of that name."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from . import facts, returned, talk, wire
from .interface import Learner, Phrase, Speaker, Utterance, Verdict, phrase
from .seeding import Seeding
from .slots import Slots
from .wire import Fields, Message

_ON_SILENCE = Verdict(accept=False, log_prob=-math.inf)


class Pool:
    """Holds speakers in numbered slots. No child hears the empty form, and no speaker accepts it."""

    def __init__(self, learner: Learner, seeding: Seeding, slots: int) -> None:
        self._learners = [learner]
        self._learner_of_slot = [learner] * slots
        self._slots = Slots(slots)
        self._speakers = self._slots.speakers
        self._seeding = seeding

    def first_learner(self) -> Learner:
        return self._learners[0]

    def add_learner(self, learner: Learner) -> None:
        """Give the next number to a learner with other parameters."""
        self._learners.append(learner)

    def assign(self, request: Message) -> Fields:
        for slot, number in zip(request.slots, request.learners, strict=True):
            self._learner_of_slot[slot] = self._learners[number]
        return {}

    def learn(self, request: Message) -> Fields:
        start_rng = self._seeding.starter()
        passages = self._passages(request.heard)
        for slot, seed, passage in zip(request.into, request.seeds, passages, strict=True):
            heard = [utterance for utterance in passage if utterance.form]
            speaker = self._learner_of_slot[slot].learn(heard, start_rng(seed))
            self._slots.fill(slot, speaker, "learn")
        return {}

    def restore(self, request: Message) -> Fields:
        start_rng = self._seeding.starter()
        texts = wire.decode_texts(request.texts)
        for slot, seed, text in zip(request.into, request.seeds, texts, strict=True):
            speaker = self._learner_of_slot[slot].restore(text, start_rng(seed))
            self._slots.fill(slot, speaker, "restore")
        return {}

    def speak(self, request: Message) -> Fields:
        said = chain.from_iterable(self._passages(request.speech))
        return {"said": wire.encode_utterances(said)}

    def judge(self, request: Message) -> Fields:
        passages = list(self._passages(request.speech))
        said = list(chain.from_iterable(passages))
        if request.scattered:
            verdicts = self._judge_scattered(list(request.hearers), said)
        else:
            verdicts = []
            for hearer, heard in zip(request.hearers, passages, strict=True):
                verdicts += self._judge_all(hearer, heard)
        verdicts = [v if u.form else _ON_SILENCE for u, v in zip(said, verdicts, strict=True)]
        return _encode_verdicts(verdicts, request.scored)

    def ask(self, request: Message) -> Fields:
        items = wire.decode_utterances(request.items)
        question = _QUESTIONS[request.question]
        answers: list[_Answer] = [([], [])] * len(items)
        for slot, positions in _positions(list(request.speakers)).items():
            own_items = [items[i] for i in positions]
            for i, answer in zip(positions, question(self._speakers[slot], own_items), strict=True):
                answers[i] = answer
        return {
            "counts": [len(phrases or probabilities) for phrases, probabilities in answers],
            "phrases": wire.encode_texts(text for phrases, _ in answers for text in phrases),
            "probabilities": [p for _, probabilities in answers for p in probabilities],
        }

    def inspect(self, request: Message) -> Fields:
        speakers = [self._speakers[slot] for slot in request.speakers]
        return facts.gather(speakers, request)

    def explain(self, request: Message) -> Fields:
        heard = wire.decode_utterances(request.heard)
        start_rng = self._seeding.starter()
        text = self._learners[0].explain(heard, start_rng(request.seed))
        return {"text": returned.text(text, "explain")}

    def copy(self, request: Message) -> Fields:
        self._slots.copy(getattr(request, "from"), request.into)
        return {}

    def update(self, request: Message) -> Fields:
        talk.update(self._slots, self._seeding.starter(), request)
        return {}

    def talk(self, request: Message) -> Fields:
        return talk.play(self._slots, self._seeding.starter(), request)

    def _passages(self, speech: Message) -> Iterator[Sequence[Utterance]]:
        if not speech.speakers:
            given = iter(wire.decode_utterances(speech.given))
            for count in speech.counts:
                yield list(islice(given, count))
            return
        start_rng = self._seeding.starter()
        all_meanings = wire.decode_phrases(speech.meanings)
        start = 0
        for slot, seed, count in zip(speech.speakers, speech.seeds, speech.counts, strict=True):
            meanings: list[Phrase] = all_meanings[start : start + count] if all_meanings else [()] * count
            start += count
            said = self._speakers[slot].speak_all(start_rng(seed), meanings)
            returned.counted(said, count, "speak_all")
            returned.check_speech(said, meanings if all_meanings else None)
            yield list(said)  # a copy, in case the speaker fills the same list next time

    def _judge_all(self, hearer: int, heard: Sequence[Utterance]) -> Sequence[Any]:
        return returned.counted(self._speakers[hearer].judge_all(heard), len(heard), "judge_all")

    def _judge_scattered(self, hearers: list[int], said: list[Utterance]) -> list[Any]:
        """Gather each hearer's utterances into one call, if any speaker has its own judge_all."""
        if not self._slots.judges_in_batches:
            speakers = self._speakers
            return [speakers[hearer].judge(u) for hearer, u in zip(hearers, said, strict=True)]
        verdicts: list[Any] = [None] * len(said)
        for hearer, positions in _positions(hearers).items():
            heard = [said[i] for i in positions]
            for i, verdict in zip(positions, self._judge_all(hearer, heard), strict=True):
                verdicts[i] = verdict
        return verdicts


_Answer = tuple[list[str], list[float]]
"""Some phrases, some probabilities or, for predict, both."""


def _interpret(speaker: Speaker, items: list[Utterance]) -> Iterator[_Answer]:
    for item in items:
        meanings = speaker.interpret(item.form)
        yield [" ".join(phrase(meaning)) for meaning in meanings], []


def _produce(speaker: Speaker, items: list[Utterance]) -> Iterator[_Answer]:
    forms = speaker.produce([item.meaning for item in items])
    for form in returned.counted(forms, len(items), "produce"):
        yield [" ".join(phrase(form))], []


def _predict(speaker: Speaker, items: list[Utterance]) -> Iterator[_Answer]:
    for item in items:
        following = speaker.predict(item)
        yield list(following), [float(p) for p in following.values()]


def _score_tokens(speaker: Speaker, items: list[Utterance]) -> Iterator[_Answer]:
    for probabilities in returned.counted(speaker.score_tokens(items), len(items), "score_tokens"):
        yield [], [float(p) for p in probabilities]


_QUESTIONS = {
    "interpret": _interpret,
    "produce": _produce,
    "predict": _predict,
    "score_tokens": _score_tokens,
}


def _positions(slots: list[int]) -> dict[int, list[int]]:
    """Return where in the list each slot occurs."""
    positions = defaultdict(list)
    for i, slot in enumerate(slots):
        positions[slot].append(i)
    return positions


def _encode_verdicts(verdicts: list[Any], scored: bool) -> Fields:
    if not scored and set(map(type, verdicts)) == {bool}:  # the usual case, and much the fastest
        return {"accepted": bytes(verdicts)}
    return {
        "accepted": bytes(map(returned.accepts, verdicts)),
        "log_probs": list(map(returned.log_prob, verdicts)) if scored else [],
    }
