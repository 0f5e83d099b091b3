"""Exchanges from which speakers learn, for the protocol's calls Update and Talk."""

from collections.abc import Callable, Sequence
from random import Random

from . import returned, wire
from .interface import Phrase, Role, Speaker, Updater, Utterance, phrase
from .slots import Slots
from .stream import WORD_MASK
from .wire import Fields, Message

_ROLES: tuple[Role, Role] = ("speaker", "hearer")


class Talk:
    """Serves one call. A round has very many small steps, so each avoids any work that it can."""

    def __init__(self, slots: Slots, start_rng: Callable[[int], Random]) -> None:
        self._slots = slots
        self._speakers = slots.speakers
        self._start_rng = start_rng

    def update(self, request: Message) -> None:
        utterances = wire.decode_utterances(request.utterances)
        updates = zip(request.slots, utterances, request.roles, request.successes, request.seeds, strict=True)
        for slot, utterance, role, success, seed in updates:
            self._tell(slot, utterance, _ROLES[role], success == 1, seed)

    def play(self, request: Message) -> Fields:
        meanings: Sequence[Phrase | None] = wire.decode_phrases(request.meanings)
        meanings = meanings or [None] * len(request.seeds)
        exchanges = zip(request.speakers, request.hearers, request.seeds, meanings, strict=True)
        hear = self._understands if request.interpreted else self._accepts
        said = []
        successes = []
        for speaker, hearer, seed, meaning in exchanges:
            utterance = self._say(self._speakers[speaker], meaning, seed)
            success = False
            if utterance.form:
                success = hear(self._speakers[hearer], utterance, seed)
                self._tell(speaker, utterance, "speaker", success, (seed + 1) & WORD_MASK)
                self._tell(hearer, utterance, "hearer", success, (seed + 2) & WORD_MASK)
            said.append(utterance)
            successes.append(success)
        transcript = said if request.transcribed else []
        return {"successes": bytes(successes), "said": wire.encode_utterances(transcript)}

    def _say(self, speaker: Speaker, meaning: Phrase | None, seed: int) -> Utterance:
        """Return an utterance with that meaning or, for None, with any."""
        rng = self._start_rng(seed)
        if self._slots.speaks_in_batches:
            [utterance] = returned.counted(speaker.speak_all(rng, [meaning or ()]), 1, "speak_all")
        else:
            utterance = speaker.speak(rng, meaning or ())
        if type(utterance) is not Utterance or (meaning is not None and utterance.meaning != meaning):
            returned.check_speech([utterance], [meaning or ()])
        return utterance

    def _accepts(self, hearer: Speaker, utterance: Utterance, _seed: int) -> bool:
        if self._slots.judges_in_batches:
            [verdict] = returned.counted(hearer.judge_all([utterance]), 1, "judge_all")
        else:
            verdict = hearer.judge(utterance)
        return verdict if type(verdict) is bool else returned.accepts(verdict)

    def _understands(self, hearer: Speaker, utterance: Utterance, seed: int) -> bool:
        best = [phrase(meaning) for meaning in hearer.interpret(utterance.form)]
        return bool(best) and best[seed % len(best)] == utterance.meaning

    def _tell(self, slot: int, utterance: Utterance, role: Role, success: bool, seed: int) -> None:
        old: Updater = self._speakers[slot]  # type: ignore[assignment]
        new = old.update(utterance, role, success, self._start_rng(seed))
        if new is not old:  # type: ignore[comparison-overlap]
            self._slots.fill(slot, new, "update")
