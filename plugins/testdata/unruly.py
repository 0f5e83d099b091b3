"""Does, when it learns, what its parameter says."""

import ctypes
import math
import multiprocessing
import sys
import time
from dataclasses import dataclass

import patois

print("printed at import")


def hoard():
    kept = b"x" * 400_000_000
    time.sleep(60)
    return kept


@dataclass
class Unruly(patois.Learner, patois.Speaker):
    abilities = ("scores",)
    deed: str = ""

    def learn(self, heard, rng):
        match self.deed:
            case "raise":
                return 1 / 0
            case "rant":
                raise ValueError("é" * 100_000 + "the end")
            case "exit":
                sys.exit(3)
            case "crash":
                print("last words")
                ctypes.string_at(0)
            case "hang":
                time.sleep(60)
            case "spin":
                print("stuck")
                sum(range(10**10))  # never lets go of the GIL
            case "eat":
                hoard()
            case "eat in a child":
                worker = multiprocessing.get_context("spawn").Process(target=hoard)
                worker.start()
                worker.join()
            case "import":
                import no_such_package  # noqa: F401
            case "breakpoint":
                breakpoint()
            case "forget to return":
                return None
            case "wait and report":
                for _ in range(100):
                    patois.report_progress("still here")
                    time.sleep(0.02)
        return self

    def speak(self, rng, meaning):
        if self.deed == "say a tuple":
            return ("a", "b")
        return patois.Utterance({"say a string": "a b", "say a space": ["a b"]}.get(self.deed, ["a"]))

    def judge_all(self, heard):
        verdicts = {"NaN": patois.Verdict(True, math.nan), "judge None": None, "no score": True}
        count = len(heard) + (self.deed == "wrong count")
        return [verdicts.get(self.deed, patois.Verdict(True, 0.0))] * count
