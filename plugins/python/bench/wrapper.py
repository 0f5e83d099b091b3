"""Prints the processor time that patois.run adds to the command's, from `import patois` to the result."""

import tempfile
import time

began = time.process_time()  # it leaves out the command, which is another process

import patois  # noqa: E402


class Mute(patois.Speaker):
    def speak(self, rng: object, meaning: patois.Phrase) -> patois.Utterance:
        return patois.Utterance()

    def judge(self, utterance: patois.Utterance) -> bool:
        return False


class Deaf(patois.Learner):
    def learn(self, heard: list[patois.Utterance], rng: object) -> Mute:
        return Mute()


with tempfile.TemporaryDirectory() as folder:
    patois.run("head-to-head", learners={"deaf": Deaf()}, only=["deaf", "rote"], out=folder)
    print(f"{time.process_time() - began:.3f} s")
