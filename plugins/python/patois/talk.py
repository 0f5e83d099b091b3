"""Serves the protocol's calls Update and Talk."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from . import returned, wire
from .interface import Phrase, Role, Speaker, Utterance, phrase
from .slots import Slots
from .wire import Fields, Message

_ROLES: tuple[Role, Role] = ("speaker", "hearer")


def update(slots: Slots, start_rng: Callable[[int], Random], request: Message) -> None:
    speakers: list[Any] = slots.speakers  # each is an Updater too
    utterances = wire.decode_utterances(request.utterances)
    updates = zip(request.slots, utterances, request.roles, request.successes, request.seeds, strict=True)
    for slot, utterance, role, success, seed in updates:
        successor = speakers[slot].update(utterance, _ROLES[role], success == 1, start_rng(seed))
        slots.fill(slot, successor, "update")


def play(slots: Slots, start_rng: Callable[[int], Random], request: Message) -> Fields:
    """Play whole exchanges. The usual one calls only the learner, as a call costs as much as a small step."""
    speakers: list[Any] = slots.speakers  # each is an Updater too
    asked = wire.decode_phrases(request.meanings)
    meanings: Sequence[Phrase] = asked or [()] * len(request.seeds)
    interpreted = request.interpreted
    said = []
    successes = []
    exchanges = zip(request.speakers, request.hearers, request.seeds, meanings, strict=True)
    for speaker_slot, hearer_slot, seed, meaning in exchanges:
        speaker = speakers[speaker_slot]
        hearer = speakers[hearer_slot]

        if slots.speaks_in_batches:
            [utterance] = returned.counted(speaker.speak_all(start_rng(seed), [meaning]), 1, "speak_all")
        else:
            utterance = speaker.speak(start_rng(seed), meaning)
        if type(utterance) is not Utterance or (asked and utterance.meaning != meaning):
            returned.check_speech([utterance], [meaning])
        said.append(utterance)
        if not utterance.form:
            successes.append(False)
            continue

        if interpreted:
            success = _understands(hearer, utterance, seed)
        elif slots.judges_in_batches:
            [success] = returned.counted(hearer.judge_all([utterance]), 1, "judge_all")
        else:
            success = hearer.judge(utterance)
        if type(success) is not bool:
            success = returned.accepts(success)
        successes.append(success)

        successor = speaker.update(utterance, "speaker", success, start_rng(seed + 1))
        if successor is not speaker:
            slots.fill(speaker_slot, successor, "update")
        hearer = speakers[hearer_slot]  # in case it spoke to itself
        successor = hearer.update(utterance, "hearer", success, start_rng(seed + 2))
        if successor is not hearer:
            slots.fill(hearer_slot, successor, "update")
    transcript = said if request.transcribed else []
    return {"successes": bytes(successes), "said": wire.encode_utterances(transcript)}


def _understands(hearer: Speaker, utterance: Utterance, seed: int) -> bool:
    best = [phrase(meaning) for meaning in hearer.interpret(utterance.form)]
    return bool(best) and best[seed % len(best)] == utterance.meaning
