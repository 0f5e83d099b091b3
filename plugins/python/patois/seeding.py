"""Seeds the global generators that a learner may draw from, along with the rng that it is given."""

import random
import sys
from collections.abc import Callable, Collection

from .stream import WORD_MASK, Stream


class Seeding:
    """Seeding a global generator takes as long as a small learner does, so only those in use are seeded."""

    def __init__(self, imports: Collection[str], rng: Stream) -> None:
        """Take the full names that the learner's own code imports, and the rng to give it."""
        from_random = {name for name in imports if name.partition(".")[0] == "random"}
        self._uses_random = bool(from_random - {"random.Random"})
        self._rng = rng

    def starter(self) -> Callable[[int], random.Random]:
        """Return the function that starts every generator in use from a seed, and gives the learner's rng."""
        numpy = sys.modules.get("numpy")
        torch = sys.modules.get("torch")
        if not (self._uses_random or numpy or torch):
            return self._rng.restart

        def start(seed: int) -> random.Random:
            seed &= WORD_MASK  # an exchange adds to its seed
            if self._uses_random:
                random.seed(seed)
            # NumPy gets the high 32 bits, as PyTorch uses the low ones and has the same generator.
            if numpy:
                numpy.random.seed(seed >> 32)
            if torch:
                torch.manual_seed(seed)
            return self._rng.restart(seed)

        return start
