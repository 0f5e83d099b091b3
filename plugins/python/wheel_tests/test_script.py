"""Learners that are defined in a script's __main__."""

import shutil
import subprocess
import sys
from pathlib import Path

from support import SCAFFOLD, TINY, InFolder

SETTINGS = """
import enum, functools, threading, time
COUNT = CACHED = UNUSED = 1
COMPUTED = len("x")
LISTED = [1]
RATES = {"a": 1}
WORDS = {"a", "b", "c", "d"}
LOCK = threading.Lock()
BEGAN = time.time()
STARTED = 0
class Limits:
    most = 1
class Mood(enum.Enum):
    CALM = 1
def start():
    global STARTED
    STARTED = Mood.CALM.value
def extra():
    return int("a" in WORDS)
@functools.cache
def cached():
    return CACHED
def total():
    return COMPUTED + sum(LISTED) + RATES["a"] + Limits.most + cached() + extra() + 1
"""


def script(learner, made="Mine()", then="print(result.json['computed'])"):
    """Return what a script prints, which runs a learner that it defines on top of the scaffold's."""
    run = f"result = patois.run({TINY}, learners={{'mine': {made}}})"
    Path("script.py").write_text("\n".join([SCAFFOLD.read_text(), learner, run, then]))
    ended = subprocess.run([sys.executable, "-B", "script.py"], capture_output=True, text=True)
    return ended.stdout.strip() or ended.stderr


class TestAScript(InFolder):
    def test_its_modules_are_fingerprinted_and_copied(self):
        learner = """
from early import first
class Mine(Parrot):
    def learn(self, heard, rng):
        import late
        return Memory(first(heard, late.COUNT + int(open("count.txt").read())))
"""
        Path("early.py").write_text("def first(items, count): return items[:count]")
        Path("late.py").write_text("COUNT = 3")
        Path("count.txt").write_text("1")
        self.assertEqual(script(learner), "2")
        Path("count.txt").write_text("2")
        self.assertEqual(script(learner), "2")

        learner = learner.replace(' + int(open("count.txt").read())', "")
        self.assertEqual(script(learner), "2")
        Path("late.py").write_text("COUNT = 1")
        self.assertEqual(script(learner), "2")
        Path("elsewhere").mkdir()
        shutil.move("results/tiny-4", "elsewhere")
        for arguments in (["export", "tiny-4", "languages"], ["inspect", "tiny-4"]):
            subprocess.run(["patois", *arguments], cwd="elsewhere", check=True, capture_output=True)

    def test_a_change_to_its_module_reaches_the_learner(self):
        Path("lab").mkdir()
        Path("lab/settings.py").write_text(SETTINGS)
        Path("lab/sums.py").write_text("def total():\n    from .settings import total\n    return total()")
        learner = """
from lab import settings
from lab.sums import total
class Mine(Parrot):
    def learn(self, heard, rng):
        settings.start()
        return Memory([patois.Utterance([f"w{total() + settings.STARTED + settings.COUNT}"])])
"""
        show = "print(result.json['computed'], *set(result.export('languages')['form']))"
        for change, expected in {
            "": "2 w9",
            "settings.UNUSED = 2": "0 w9",
            "settings.COUNT = 2": "2 w10",
            "settings.COMPUTED = 3": "2 w11",
            "settings.LISTED.append(3)": "2 w12",
            "settings.RATES['a'] = 5": "2 w13",
            "settings.Limits.most = 6": "2 w14",
            "settings.CACHED = 7": "2 w15",
            "settings.extra = lambda: 8": "2 w16",
        }.items():
            self.assertEqual(script(learner + change, then=show), expected, change)
        by_name = learner.replace("settings.COUNT", "getattr(settings, 'UN' + 'USED')")
        self.assertEqual(script(by_name + "del settings.LOCK\nsettings.UNUSED = 9", then=show), "2 w17")

    def test_a_learner_may_come_from_a_module(self):
        shutil.copy(SCAFFOLD, "mine.py")
        self.assertEqual(script("import mine", "mine.Parrot()"), "2")
        self.assertEqual(script("import mine", "mine.Parrot()"), "0")
        show = "print(result.json['computed'], result.generations['overacceptance'].min())"
        accepts_all = "import mine\nmine.Memory.judge = lambda *_: True"
        self.assertEqual(script(accepts_all, "mine.Parrot()", then=show), "2 1.0")

    def test_an_infinite_default_is_named(self):
        learner = "@dataclass\nclass Mine(Parrot):\n    limit: float = float('inf')"
        self.assertIn("limit cannot default to inf", script(learner, "Mine"))

    def test_a_tensor_is_fingerprinted_by_its_values(self):
        text = "import torch; from patois_wrapper import pickling; a = torch.ones(2); b = torch.ones(2)\n"
        text += "assert pickling.dump(a) == pickling.dump(b) != pickling.dump(a * 2)"
        subprocess.run([sys.executable, "-c", text], check=True)

    def test_a_fault_shows_its_line(self):
        learner = "class Mine(Parrot):\n    def learn(self, heard, rng):\n        return heard[99]"
        self.assertRegex(script(learner), r"(?s)Error: .*return heard\[99\].*IndexError")

    def test_a_value_that_the_plugin_would_lack_is_refused(self):
        learner = "class Mine(Parrot):\n    def __init__(self, times=1, size=1): self.size = size"
        self.assertIn("holds values that its parameters do not give", script(learner, "Mine(size=2)"))
        learner = "import threading\nclass Mine(Parrot):\n    lock = threading.Lock()"
        self.assertIn("cannot be sent to its processes", script(learner))
        self.assertIn("times can be None only if", script("", "Parrot(times=None)"))

    def test_it_has_a_profile(self):
        profile = """
result = patois.profile(Parrot(times=2), tasks=["recursion"], replicates=2)
assert result.figures
assert patois.open(result.dir).finding == result.finding
default = patois.profile(Parrot(times=2), set={"times": None}, tasks=["recursion"], replicates=2)
assert default.profile["results"][0] == "tasks/recursion/learner-2", default.profile
assert result.profile["results"][0] == "tasks/recursion/learner", result.profile
assert "parrot" in set(result.profile["learner"]), result.profile
"""
        Path("script.py").write_text(SCAFFOLD.read_text() + profile)
        subprocess.run([sys.executable, "script.py"], check=True)
