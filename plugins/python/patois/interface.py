"""What an author implements. It is the Go interface of the package learners, in Python."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, Literal, NamedTuple, Protocol

Phrase = tuple[str, ...]
"""A sequence of tokens. A token is any non-empty text without a space, a tab or a line break."""

Ability = Literal[
    "meanings",
    "scores",
    "interpret",
    "produce",
    "predict",
    "score_tokens",
    "describe",
    "restore",
    "name",
    "entropy",
    "curve",
    "explain",
    "update",
    "deterministic",
]

Role = Literal["speaker", "hearer"]
"""The part that a speaker took in an exchange."""

END = ""
"""Stands for the end of the sentence among predicted tokens."""

MAX_LENGTH = 10_000


def phrase(tokens: Iterable[str]) -> Phrase:
    """Return tokens as a phrase, or raise an error if they would not survive being written down."""
    if isinstance(tokens, str):
        raise TypeError(f"expected a sequence of tokens, not the string {tokens!r}: try .split()")
    result = tuple(tokens)
    letters = "".join(result)
    if " " in letters or "\t" in letters or "\n" in letters or "\r" in letters or "" in result:
        raise ValueError(f"{result!r:.200} has a token that is empty or holds a space, a tab or a line break")
    if len(result) > MAX_LENGTH:
        raise ValueError(f"a sentence of {len(result)} tokens, past the limit of {MAX_LENGTH}")
    return result


class _Pair(NamedTuple):
    form: Phrase
    meaning: Phrase


class Utterance(_Pair):
    """A form with an optional meaning. Equal utterances hash alike, so they may go in a set."""

    __slots__ = ()

    def __new__(cls, form: Iterable[str] = (), meaning: Iterable[str] = ()) -> "Utterance":
        return tuple.__new__(cls, (phrase(form), () if meaning == () else phrase(meaning)))


class Verdict(NamedTuple):
    """A judgment from a speaker that declares "scores"."""

    accept: bool
    log_prob: float
    """The natural log of the form's probability, given its meaning. It may be -inf, and is never NaN."""

    def __bool__(self) -> bool:
        return bool(self.accept)


class Scale(NamedTuple):
    """How to read one of a learner's own measures."""

    unit: str = ""
    """What the measure counts, such as "bits"."""
    better: Literal["higher", "lower", ""] = ""


@dataclass(frozen=True)
class Setup:
    """All that a learner knows before it hears anything. A child may still hear other words."""

    tokens: Sequence[str] = ()
    """Those of the founders' source, sorted."""
    meaning_tokens: Sequence[str] = ()
    meanings: Sequence[Phrase] = ()
    """The meaning space, when the scenario declares one."""
    state: str = ""
    """The text that founders are restored from, if they are. There are then no tokens."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The contents of each file that a parameter of format "file" names."""
    cores: int = 0
    """The most that the process should use, unless it is 0. It must not affect a result."""
    sibling: "Learner | None" = None
    """Where a parameter evolves, an open learner with another value. The two may share what never changes."""


class BadParam(ValueError):
    """Raised by Learner.open to name the parameter at fault, so that the user is shown its line."""

    def __init__(self, param: str, reason: str) -> None:
        super().__init__(f"{param}: {reason}")
        self.param = param
        self.reason = reason


class Speaker:
    """What a learner acquired. It never changes, and draws only from the rng that it is given.

    Define speak and judge or, for a model that is faster in batches, speak_all and judge_all.
    Define any other method when the learner declares the ability of that name. For update, see Updater.
    """

    def speak(self, rng: Random, meaning: Phrase) -> Utterance:
        """Say something with that meaning, or anything if it is empty. The empty form is silence."""
        raise NotImplementedError(f"{type(self).__name__} must define speak(self, rng, meaning)")

    def judge(self, utterance: Utterance) -> bool | Verdict:
        """Accept or reject a whole utterance.

        A word that the speaker never heard is rejected, has no probability, and is no error.
        The verdict on the empty form is ignored.
        """
        raise NotImplementedError(f"{type(self).__name__} must define judge(self, utterance)")

    def speak_all(self, rng: Random, meanings: Sequence[Phrase]) -> Sequence[Utterance]:
        return [self.speak(rng, meaning) for meaning in meanings]

    def judge_all(self, heard: Sequence[Utterance]) -> Sequence[bool | Verdict]:
        """No verdict may depend on what else was heard."""
        return [self.judge(utterance) for utterance in heard]

    def interpret(self, form: Phrase) -> Sequence[Iterable[str]]:
        """Return the best meanings for form, in a fixed order; none if it is not understood."""
        raise _missing(self, "interpret")

    def produce(self, meanings: Sequence[Phrase]) -> Sequence[Iterable[str]]:
        """Return the single best form for each meaning."""
        raise _missing(self, "produce")

    def predict(self, prefix: Utterance) -> Mapping[str, float]:
        """Return the probability of each next token, END among them; none after an unknown word."""
        raise _missing(self, "predict")

    def score_tokens(self, heard: Sequence[Utterance]) -> Sequence[Iterable[float]]:
        """Return, for each utterance, the probability of each of its tokens and then of the end.

        Each is given the meaning and the tokens before. They may stop after an unknown word.
        """
        raise _missing(self, "score_tokens")

    def describe(self) -> str:
        raise _missing(self, "describe")

    def name(self) -> str:
        """Name the grammar. Speakers with one name have one language."""
        raise _missing(self, "name")

    def entropy(self) -> float:
        """Return the exact entropy, in bits, of what is said freely."""
        raise _missing(self, "entropy")

    def curve(self) -> Sequence[float]:
        """Return the loss after each pass of training."""
        raise _missing(self, "curve")

    def measure(self, name: str) -> float | None:
        """Return one of Learner.measures: a finite number, or None or NaN where it is undefined."""
        raise _missing(self, "measure")


class Updater(Protocol):
    """What a speaker also defines when its learner declares "update". It need not inherit from this.

    Speaker itself has no update, which would hide that of another base class, such as Counter.
    """

    def update(self, utterance: Utterance, role: Role, success: bool, rng: Random) -> Speaker:
        """Return the speaker that this one becomes by an exchange, and leave this one as it is.

        It may return itself. The utterance has the meaning that was meant, and is never the empty form.
        """


class Learner:
    """Turns utterances into a speaker.

    The first line of a subclass's docstring is its summary. If the subclass is a dataclass, its
    fields are its parameters: see param.
    """

    version: ClassVar[str] = "1"
    """Raise it when results change through something that Patois cannot see, such as a server."""
    inexact: ClassVar[bool] = False
    """Admits that the same seed may give another speaker, or other digits, as on some GPUs."""
    abilities: ClassVar[Sequence[Ability] | Set[Ability]] = ()
    measures: ClassVar[Sequence[str] | Mapping[str, Scale]] = ()
    """The learner's own columns of results: their names, or a Scale for each name."""

    def open(self, setup: Setup) -> None:
        """Prepare to learn, or raise BadParam. It is called once, before anything else.

        Keep what it makes in self. Where a parameter evolves, one process has a learner for each value.
        """

    def learn(self, heard: list[Utterance], rng: Random) -> Speaker:
        """Return a speaker that depends only on heard and on rng, which must not be kept.

        What was heard may be nothing, and never includes the empty form.
        """
        raise NotImplementedError(f"{type(self).__name__} must define learn(self, heard, rng)")

    def restore(self, text: str, rng: Random) -> Speaker:
        """Return a speaker that behaves exactly as the one whose description is text."""
        raise _missing(self, "restore")

    def explain(self, heard: list[Utterance], rng: Random) -> str:
        """Show each step by which learn would go."""
        raise _missing(self, "explain")

    def candidates(self) -> Sequence[str]:
        """Name the grammars that the learner chooses among, if it can list them."""
        return ()

    def possible_words(self) -> Iterable[str]:
        """Give every word that its speakers might say, if it knows them in advance.

        When founders are restored, noise and foils draw on these words, and so favour no grammar.
        """
        return ()

    def lacks(self) -> Iterable[str]:
        """Name the declared abilities that its parameters take away, and measures, as "measure NAME"."""
        return ()

    def notes(self) -> Sequence[str]:
        """Say what a reader of the results must know, such as a head start."""
        return ()


def _missing(owner: object, method: str) -> NotImplementedError:
    return NotImplementedError(f'the learner declares "{method}", so {type(owner).__name__} must define it')


latest_progress: deque[str] = deque(maxlen=1)


def report_progress(status: str) -> None:
    """Tell the user how a long learn is going, and show Patois that it has not hung."""
    latest_progress.append(str(status))
