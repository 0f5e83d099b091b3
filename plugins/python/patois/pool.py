"""The batched form of a learner. Each public method serves the call of that name in the protocol."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from . import wire
from .interface import Learner, Phrase, Speaker, Utterance, Verdict, phrase
from .stream import Stream
from .wire import Fields, Message

_Items = TypeVar("_Items", bound=Sequence[Any])
_UTTERANCE = {Utterance}


class Pool:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._speakers: dict[int, Speaker] = {}
        self._seeded = Stream().restart
        # The class of every speaker so far.
        self._kinds: set[type[Speaker]] = set()

    def learn(self, request: Message) -> Fields:
        for slot, seed, heard in zip(request.into, request.seeds, self._passages(request.heard), strict=True):
            self._fill(slot, self._learner.learn(list(heard), self._seeded(seed)), "learn")
        return {}

    def restore(self, request: Message) -> Fields:
        for slot, seed, text in zip(
            request.into, request.seeds, wire.decode_texts(request.texts), strict=True
        ):
            self._fill(slot, self._learner.restore(text, self._seeded(seed)), "restore")
        return {}

    def speak(self, request: Message) -> Fields:
        return {"said": wire.encode_utterances(chain.from_iterable(self._passages(request.speech)))}

    def judge(self, request: Message) -> Fields:
        passages = self._passages(request.speech)
        if request.scattered:
            verdicts = self._judge_scattered(list(request.hearers), list(chain.from_iterable(passages)))
        else:
            verdicts = []
            for hearer, heard in zip(request.hearers, passages, strict=True):
                verdicts += self._verdicts(hearer, heard)
        if set(map(type, verdicts)) == {bool} and not request.scored:
            return {"accepted": bytes(verdicts)}
        return {
            "accepted": bytes(map(_accepts, verdicts)),
            "log_probs": list(map(_log_prob, verdicts)) if request.scored else [],
        }

    def ask(self, request: Message) -> Fields:
        items = wire.decode_utterances(request.items)
        answers: list[list[str]] = [[] for _ in items]
        probabilities: list[Sequence[float]] = [()] * len(items)
        for slot, places in _places(list(request.speakers)).items():
            speaker = self._speakers[slot]
            if request.question == "produce":
                forms = _counted(speaker.produce([items[i].meaning for i in places]), len(places), "produce")
                for i, form in zip(places, forms, strict=True):
                    answers[i] = [" ".join(phrase(form))]
            elif request.question == "interpret":
                for i in places:
                    answers[i] = [" ".join(phrase(meaning)) for meaning in speaker.interpret(items[i].form)]
            else:
                for i in places:
                    following = speaker.predict(items[i])
                    answers[i], probabilities[i] = list(following), [float(p) for p in following.values()]
        return {
            "counts": list(map(len, answers)),
            "phrases": wire.encode_texts(chain.from_iterable(answers)),
            "probabilities": list(chain.from_iterable(probabilities)),
        }

    def inspect(self, request: Message) -> Fields:
        speakers = [self._speakers[slot] for slot in request.speakers]
        return {
            "names": wire.encode_texts(_text(s.name(), "name") for s in speakers if request.names),
            "descriptions": [_text(s.describe(), "describe") for s in speakers if request.descriptions],
            "entropies": [float(s.entropy()) for s in speakers if request.entropies],
            "curves": [{"values": list(map(float, s.curve()))} for s in speakers if request.curves],
            "measures": [{"values": [float(s.measure(name)) for s in speakers]} for name in request.measures],
        }

    def explain(self, request: Message) -> Fields:
        text = self._learner.explain(wire.decode_utterances(request.heard), self._seeded(request.seed))
        return {"text": _text(text, "explain")}

    def _fill(self, slot: int, speaker: Speaker, method: str) -> None:
        if type(speaker) not in self._kinds:
            if not isinstance(speaker, Speaker):
                raise TypeError(f"{method} must return a patois.Speaker, not {type(speaker).__name__}")
            self._kinds.add(type(speaker))
        self._speakers[slot] = speaker

    def _passages(self, speech: Message) -> Iterator[Sequence[Utterance]]:
        if not speech.speakers:
            given = iter(wire.decode_utterances(speech.given))
            yield from (list(islice(given, count)) for count in speech.counts)
            return
        wanted, start = wire.decode_phrases(speech.meanings), 0
        for slot, seed, count in zip(speech.speakers, speech.seeds, speech.counts, strict=True):
            meanings: list[Phrase] = wanted[start : start + count] if wanted else [()] * count
            start += count
            said = _counted(self._speakers[slot].speak_all(self._seeded(seed), meanings), count, "speak_all")
            if not _UTTERANCE.issuperset(map(type, said)):
                wrong = next(type(u) for u in said if type(u) is not Utterance)
                raise TypeError(f"speak must return a patois.Utterance, not {wrong.__name__}")
            if wanted and [utterance.meaning for utterance in said] != meanings:
                raise ValueError("speak must return an utterance with the meaning that it was given")
            yield said

    def _verdicts(self, hearer: int, heard: Sequence[Utterance]) -> Sequence[Any]:
        return _counted(self._speakers[hearer].judge_all(heard), len(heard), "judge_all")

    def _judge_scattered(self, hearers: list[int], said: list[Utterance]) -> list[Any]:
        """Gather each hearer's utterances into one call, if any speaker gains by that."""
        if all(kind.judge_all is Speaker.judge_all for kind in self._kinds):
            speakers = self._speakers
            return [speakers[hearer].judge(u) for hearer, u in zip(hearers, said, strict=True)]
        verdicts: list[Any] = [None] * len(said)
        for hearer, places in _places(hearers).items():
            for i, verdict in zip(places, self._verdicts(hearer, [said[i] for i in places]), strict=True):
                verdicts[i] = verdict
        return verdicts


def _places(slots: list[int]) -> dict[int, list[int]]:
    places = defaultdict(list)
    for i, slot in enumerate(slots):
        places[slot].append(i)
    return places


def _counted(items: _Items, due: int, method: str) -> _Items:
    if len(items) != due:
        raise ValueError(f"{method} returned {len(items)} items where {due} were due")
    return items


def _text(value: object, method: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{method} must return a str, not {type(value).__name__}")
    return value


def _accepts(verdict: object) -> bool:
    accept = verdict.accept if isinstance(verdict, Verdict) else verdict
    if accept not in (True, False):  # which lets NumPy's booleans through
        raise TypeError(f"judge must return True, False or a patois.Verdict, not {accept!r:.80}")
    return bool(accept)


def _log_prob(verdict: object) -> float:
    if not isinstance(verdict, Verdict):
        raise TypeError('the learner declares "scores", so judge must return a patois.Verdict')
    return float(verdict.log_prob)
