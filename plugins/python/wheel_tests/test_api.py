"""The command and the functions, on built-in learners and on files."""

import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import numpy
import pandas
from support import SCAFFOLD, TINY, InFolder

import patois


def command(*arguments):
    return subprocess.run(arguments, check=True, capture_output=True, text=True).stdout


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


class TestTheCommand(InFolder):
    def test_it_names_the_wheels_version_and_a_commit(self):
        self.assertIsNone(shutil.which("go"))
        version = metadata.version("patois")
        self.assertRegex(command("patois", "--version"), rf"{version} \(commit [0-9a-f]{{12}}")

    def test_a_learner_runs_under_the_wheels_interpreter(self):
        Path("mine.py").write_text("import sys; sys.exit(f'under {sys.executable}')")
        arguments = [shutil.which("patois"), "validate", "head-to-head", "--add", "mine=./mine.py"]
        ended = subprocess.run(arguments, env={"PATH": "/usr/bin"}, capture_output=True, text=True)
        self.assertIn(f"under {sys.executable}", ended.stderr)

    def test_the_sdk_alone_imports_no_wrapper_and_a_run_no_pandas(self):
        script = """
import sys, patois
assert "patois_wrapper" not in sys.modules
patois.run("head-to-head", only=["rote"], set={"replicates": 1, "generations": 1})
assert "pandas" not in sys.modules
"""
        command(sys.executable, "-c", script)


class TestRun(InFolder):
    def test_it_writes_what_the_command_writes(self):
        command("patois", "run", "head-to-head", "--learners=rote,ngram", "--set=replicates=2", "--out=shell")
        patois.run("head-to-head", only=["rote", "ngram"], set={"replicates": numpy.int64(2)}, out="python")
        shell, python = files_in("shell"), files_in("python")
        # The others hold the command line, or how long the runs took.
        names = [name for name in shell if name.suffix in (".svg", ".pdf", ".yaml", ".cfg")]
        for name in [*names, Path("generations.csv"), Path("summary.csv"), Path("differences.csv")]:
            self.assertEqual(shell[name], python[name], name)

    def test_frames_keep_text_and_numbers(self):
        learners = {"NA": "rote", "007": "ngram", "-x": {"plugin": "ngram"}}
        scenario = TINY | {"sweep": {"learners.007.params.lambda": [1e-05, 0.5]}}
        result = patois.run(scenario, learners=learners)
        for frame in (result.generations, result.summary, result.ranking):
            self.assertEqual(set(frame["learner"]), set(learners))
            self.assertEqual(set(frame["learners.007.params.lambda"]), {1e-05, 0.5})
        self.assertEqual(result.ranking["listed_last"].dtype, bool)
        said = result.export("languages", learner="007", where={"learners.007.params.lambda": 0.5})
        self.assertLessEqual({"NA", "null", "007", "-ing"}, set(said["form"]))
        command("patois", "run", result.dir, "--out", result.dir, "--parquet")
        unrounded = pandas.read_parquet(result.dir / "generations.parquet")
        pandas.testing.assert_frame_equal(result.generations, unrounded, check_exact=True)

    def test_open_gives_the_same_result_and_writes_nothing(self):
        result = patois.run(TINY, learners={"rote": "rote", "<b>": "ngram"})
        before = files_in(result.dir)
        opened = patois.open(result.dir)
        self.assertEqual(opened.finding, result.finding)
        pandas.testing.assert_frame_equal(opened.summary, result.summary)
        self.assertEqual(files_in(result.dir), before)
        self.assertIn("<img ", opened._repr_html_())
        self.assertIn("&lt;b&gt;", opened._repr_html_())

    def test_a_result_never_gives_a_later_calls_numbers(self):
        learners = {"rote": "rote"}
        short = patois.run(TINY, learners=learners)
        patois.run(TINY, learners=learners, workers=1)
        self.assertEqual(short.generations["generation"].max(), 2)
        patois.run(TINY, learners=learners, set={"generations": 3})
        self.assertEqual(short.generations["generation"].max(), 2)
        for read in (lambda: short.summary, lambda: short.export("agents"), lambda: short.figures):
            self.assertRaisesRegex(patois.Error, "has changed since", read)
        self.assertNotIn("<img ", short._repr_html_())
        self.assertEqual(patois.open(short.dir).generations["generation"].max(), 3)

    def test_text_reaches_the_scenario_as_it_is(self):
        names = ["no", "1e3", "a\x85b", "a\u2028 b", "\N{GRINNING FACE}"]
        scenario = TINY | {"learners": {name: {"plugin": "rote"} for name in names}}
        self.assertEqual(set(patois.run(scenario).generations["learner"]), set(names))

    def test_an_argument_that_cannot_be_passed_is_refused(self):
        with self.assertRaisesRegex(patois.InputError, "cannot hold nan"):
            patois.run(TINY, learners={"rote": "rote"}, set={"name": numpy.nan})
        with self.assertRaisesRegex(patois.InputError, "`learners` is a dict"):
            patois.run("head-to-head", learners=["rote"])
        with self.assertRaisesRegex(patois.InputError, '"order=3" must not hold "="'):
            patois.run(TINY, learners={"order=3": "ngram"})

    def test_a_file_joins_a_scenario_from_another_folder(self):
        shutil.copy(SCAFFOLD, "parrot.py")
        command("patois", "scenarios", "head-to-head")
        small = {"replicates": 1, "generations": 1}
        result = patois.run(Path("head-to-head"), learners={"p": Path("parrot.py")}, only="p", set=small)
        Path("parrot.py").unlink()
        self.assertEqual(set(result.export("agents")["learner"]), {"p"})

    def test_bad_input_raises_the_commands_message(self):
        with self.assertRaisesRegex(patois.InputError, 'did you mean "?head-to-head'):
            patois.run("head-to-haed")
        with self.assertRaisesRegex(patois.InputError, "population.size"):
            patois.run(TINY, learners={"rote": "rote"}, set={"population.size": -1})
        with self.assertRaisesRegex(patois.InputError, "not a patois.Learner"):
            patois.run(TINY, learners={"mine": 3})
        with self.assertRaisesRegex(patois.InputError, "nowhere"):
            patois.open("nowhere")


class TestFit(InFolder):
    def test_a_fit_opens_again(self):
        rows = [
            f"{chain},{age},{form}" for chain in "xyz" for age in range(3) for form in ("ab", "abb", "ba")
        ]
        Path("chains.csv").write_text("\n".join(["chain,generation,form", *rows]))
        columns = {name: name for name in ("chain", "generation", "form")}
        scenario = {"observed": {"corpus": "chains.csv", "columns": columns, "tokens": "letters"}}
        result = patois.fit(scenario, learners={"mine": "ngram"})
        self.assertLess(result.fit.set_index("learner").loc["mine", "log_likelihood"], 0)
        self.assertEqual(patois.open(result.dir).finding, result.finding)
