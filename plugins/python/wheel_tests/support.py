"""What the tests of the installed wheel share. .ci/test-wheel runs them."""

import contextlib
import tempfile
import unittest
from pathlib import Path

SCAFFOLD = Path(__file__).absolute().parents[2] / "scaffold" / "python" / "learner.py"
TINY = {
    "name": "tiny",
    "replicates": 2,
    "generations": 2,
    "founders": {"grammar": "tiny.cfg", "sentences": 10},
    "population": {"size": 2},
    "transmission": {"sentences": 10},
}


class InFolder(unittest.TestCase):
    """Each test works in a new folder, which has the grammar of TINY."""

    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(contextlib.chdir(folder))
        Path("tiny.cfg").write_text('S -> W | W W\nW -> "NA" | "null" | "007" | "-ing"\n')
