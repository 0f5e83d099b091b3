"""Gathers facts about speakers, for the protocol's call Inspect."""

import math

from . import returned, wire
from .interface import Speaker
from .wire import Fields, Message

_SHAPES = {"name": "text", "describe": "text", "entropy": "number", "curve": "numbers"}
"""Each ability that gives a fact, with what the speaker's method of the same name returns."""


def gather(speakers: list[Speaker], request: Message) -> Fields:
    """Return the reply to request. Four abilities have their own fields, and any other travels by name."""
    by_name = {ability: wire.new_message("Values", _values(speakers, ability)) for ability in request.facts}
    reply: Fields = {"facts": by_name}
    if request.names:
        reply["names"] = _values(speakers, "name")["texts"]
    if request.descriptions:
        table = _values(speakers, "describe")["texts"]
        reply["descriptions"] = [table["texts"][number] for number in table["order"]]
    if request.entropies:
        reply["entropies"] = _values(speakers, "entropy")["numbers"]
    if request.curves:
        reply["curves"] = _values(speakers, "curve")["lists"]
    reply["measures"] = [{"values": [_measure(s, name) for s in speakers]} for name in request.measures]
    return reply


def _measure(speaker: Speaker, name: str) -> float:
    value = speaker.measure(name)
    return math.nan if value is None else float(value)


def _values(speakers: list[Speaker], ability: str) -> Fields:
    """Return the fields of the message Values, for one fact."""
    values = [getattr(speaker, ability)() for speaker in speakers]
    if _SHAPES[ability] == "text":
        return {"texts": wire.encode_texts(returned.text(value, ability) for value in values)}
    if _SHAPES[ability] == "number":
        return {"numbers": [float(value) for value in values]}
    return {"lists": [{"values": [float(number) for number in value]} for value in values]}
