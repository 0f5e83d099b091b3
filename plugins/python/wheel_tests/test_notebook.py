"""The shipped notebook, an interrupt and a restart, in real Jupyter kernels."""

import contextlib
import os
import sys
from pathlib import Path
from unittest import mock

import nbformat
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient
from support import SCAFFOLD, TINY, InFolder

import patois

NOTEBOOK = Path(__file__).absolute().parents[1] / "examples" / "notebook.ipynb"
TIMEOUT = 300

# It has each thing whose pickle would differ from one kernel to the next.
LEARNER = """
import dataclasses, enum, functools, random, typing
from random import choice
import numpy as np
import patois

WORDS = {"NA", "null", "007", "-ing"}
CLASSES = {frozenset(WORDS - {word}) for word in WORDS}
WEIGHTS = np.arange(3.0)

class Mood(enum.Enum):
    CALM = 1

@functools.cache
def longest(n):
    return LIMIT if n == 0 else longest(n - 1)

class Memory(patois.Speaker):
    def __init__(self, forms):
        self.forms = forms
    def speak(self, rng, meaning):
        np.random.choice(WEIGHTS)
        return patois.Utterance(choice(self.forms)[: longest(2)])
    def judge(self, utterance):
        return any(set(utterance.form) <= words for words in CLASSES) or utterance.form[0] in {"x", "y", "z"}

DEFAULT = Memory([("NA",)])

@dataclasses.dataclass
class Mine(patois.Learner):
    style: "typing.Literal['a', 'b']" = "a"
    extra: list[str] = patois.param([])
    limit: int | None = None
    def learn(self, heard, rng):
        return Memory([u.form for u in heard]) if heard and Mood.CALM else DEFAULT
"""
RUN = f"print(patois.run({TINY}, learners={{'mine': Mine(style='b')}}).json['computed'])"


class Kernel:
    def __init__(self):
        self.manager, self.client = start_new_kernel()

    def close(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def restart(self):
        self.manager.restart_kernel()
        self.client.wait_for_ready(TIMEOUT)

    def run(self, cell, on_output=lambda content: None):
        """Return what a cell prints or, if it fails, its error."""
        printed = []

        def hook(message):
            content = message["content"]
            on_output(content)
            if content.get("name") == "stdout":
                printed.append(content["text"])

        reply = self.client.execute_interactive(cell, timeout=TIMEOUT, output_hook=hook)["content"]
        return "".join(printed).strip() if reply["status"] == "ok" else f"{reply['ename']}: {reply['evalue']}"


class TestInAKernel(InFolder):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, IPYTHONDIR=os.path.abspath("ipython")))

    def start(self):
        kernel = self.enterContext(contextlib.closing(Kernel()))
        self.assertEqual(kernel.run("import sys; print(sys.prefix)"), sys.prefix)
        return kernel

    def test_the_shipped_notebook_runs(self):
        notebook = NotebookClient(nbformat.read(NOTEBOOK, 4), timeout=TIMEOUT).execute()
        shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
        pages = [data.get("text/html", "") for data in shown]
        self.assertTrue(any("neighbours" in page and "<img " in page for page in pages))
        self.assertIn("image/png", shown[-1])
        self.assertEqual(set(patois.open("results/head-to-head").summary["failed"]), {0})

    def test_a_restart_reuses_the_runs_and_an_edit_does_not(self):
        kernel = self.start()
        kernel.run("LIMIT = 2")
        kernel.run(LEARNER)
        self.assertEqual(kernel.run(RUN), "2")
        self.assertEqual(kernel.run(RUN), "0")

        kernel.restart()
        kernel.run("import pandas, numpy.random")
        kernel.run("\n\nunused = 1\n" + LEARNER)
        kernel.run("LIMIT = 2")
        self.assertEqual(kernel.run(RUN), "0")

        kernel.run("LIMIT = 1")
        self.assertEqual(kernel.run(RUN), "2")
        kernel.run(LEARNER.replace("return LIMIT if", "return LIMIT + 2 if"))
        self.assertEqual(kernel.run(RUN), "2")
        for folder, most in (("tiny", 2), ("tiny-2", 1)):
            said = patois.open(f"results/{folder}").export("languages")
            self.assertEqual(said["form"].str.split().str.len().max(), most)

    def test_an_interrupt_stops_the_run_and_loses_nothing(self):
        kernel = self.start()
        kernel.run(SCAFFOLD.read_text())
        kernel.run("""
import os, time
class Slow(Parrot):
    def learn(self, heard, rng):
        time.sleep(0 if os.environ.get("HURRY") else 0.02)
        return super().learn(heard, rng)
""")
        run = f"patois.run({TINY | {'replicates': 200}}, learners={{'slow': Slow()}}, workers=2, out=OUT)"
        seen = []

        def interrupt_once_some_are_done(content):
            bar = content.get("data", {}).get("text/html", "")
            if not seen and "<progress" in bar and ", 0 runs done" not in bar:
                seen.append(int(bar.split(", ")[1].split()[0]))
                kernel.manager.interrupt_kernel()

        kernel.run("OUT = 'interrupted'")
        self.assertEqual(kernel.run(run, interrupt_once_some_are_done), "KeyboardInterrupt: ")
        self.assertEqual(kernel.run("import psutil; print(psutil.Process().children())"), "[]")
        kernel.run("os.environ['HURRY'] = '1'")
        reused = int(kernel.run(f"print({run}.json['reused'])"))
        self.assertIn(reused, range(seen[0], 200))
        kernel.run(f"OUT = 'whole'; {run}")
        tables = [Path(folder, "generations.csv").read_bytes() for folder in ("interrupted", "whole")]
        self.assertEqual(*tables)
