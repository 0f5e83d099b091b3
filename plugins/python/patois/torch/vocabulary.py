"""Numbers the tokens that a network heard."""

from collections.abc import Iterable, Sequence

from ..interface import END, Phrase, Utterance

BOUNDARY = 0
"""The number of the input that starts a form, and of the output that ends it."""


class Vocabulary:
    """The boundary, then the words of forms, then the tokens that occur only in meanings."""

    def __init__(self, words: Iterable[str], meaning_tokens: Iterable[str]) -> None:
        self.words = sorted(set(words))
        self.meaning_tokens = sorted(set(meaning_tokens) - set(self.words))
        self.outputs = [END, *self.words]
        """What a network may predict, by number."""
        self._numbers = {token: i for i, token in enumerate(self.outputs + self.meaning_tokens)}

    @classmethod
    def of(cls, heard: Sequence[Utterance]) -> "Vocabulary":
        words = (word for utterance in heard for word in utterance.form)
        meaning_tokens = (token for utterance in heard for token in utterance.meaning)
        return cls(words, meaning_tokens)

    def __len__(self) -> int:
        return len(self._numbers)

    def knows_meaning(self, meaning: Phrase) -> bool:
        return all(token in self._numbers for token in meaning)

    def known_words(self, form: Phrase) -> Phrase:
        """Return the words of form that come before its first unknown one."""
        for place, word in enumerate(form):
            if self._numbers.get(word, len(self)) >= len(self.outputs):
                return form[:place]
        return form

    def knows(self, utterance: Utterance) -> bool:
        return self.knows_meaning(utterance.meaning) and self.known_words(utterance.form) == utterance.form

    def inputs(self, form: Phrase, meaning: Phrase) -> list[int]:
        """Return what a network reads: the meaning, the boundary and the form."""
        return [self._numbers[token] for token in (*meaning, END, *form)]

    def targets(self, form: Phrase) -> list[int]:
        """Return what a network predicts from the boundary on: the form and its end."""
        return [self._numbers[token] for token in (*form, END)]
