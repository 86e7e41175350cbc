"""Run a file of tests as `python -m unittest --buffer` does."""

from __future__ import annotations

import importlib
import io
import os
import sys
import unittest

from harness_reporter import marks_on, scores_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType
    from typing import Any, TextIO

    from harness_reporter import Fields, Reporter


class Buffer(io.StringIO):
    """Serve both the tests that read `sys.stdout.getvalue()` and code that wants a real stream."""

    def __init__(self, real: TextIO) -> None:
        super().__init__()
        self.real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)

    def fileno(self) -> int:
        return self.real.fileno()


class Result(unittest.TestResult):
    """Report each test as it stops, with the first thing that went wrong in it."""

    def __init__(
        self,
        reporter: Reporter,
        tests: dict[int, Fields],
        cases: list[unittest.TestCase],
    ) -> None:
        super().__init__()
        self.reporter, self.tests, self.cases = reporter, tests, cases
        self.is_in_test = False
        self.buffer = not reporter.is_debugging
        self.buffers = Buffer(sys.stdout), Buffer(sys.stderr)
        self._stdout_buffer, self._stderr_buffer = self.buffers
        self.outcome: Fields = {}
        self.has_skipped_subtest = False

    def startTest(self, test: unittest.TestCase) -> None:
        self.outcome, self.has_skipped_subtest, self.is_in_test = {}, False, True
        self.reporter.send("start", id=self.tests.get(id(test), {}).get("id", ""))
        super().startTest(test)

    def stopTest(self, test: unittest.TestCase) -> None:
        kept = [buffer.getvalue() for buffer in self.buffers if not buffer.closed]
        super().stopTest(test)
        self.is_in_test = False
        # unittest reports no success for a test in which a subtest was skipped.
        event = "passed" if self.has_skipped_subtest else "skipped"
        self.send(test, {"event": event, "printed": "".join(kept), **self.outcome})

    def send(self, test: unittest.TestCase, outcome: Fields) -> None:
        function = getattr(test, getattr(test, "_testMethodName", ""), None)
        identity = self.tests.get(id(test), {"id": ""})
        self.reporter.send(
            **identity, **marks_on(function), **scores_of(function), **outcome
        )

    def record(self, test: object, outcome: Fields) -> None:
        if isinstance(test, unittest.TestCase):
            self.outcome = self.outcome or outcome
            return
        # A fixture of a class or module has failed. unittest names it, as in "setUpClass (a.B)".
        fixture, _, owner = str(test).rstrip(")").partition(" (")
        if fixture == "setUpModule":
            self.reporter.send(**outcome, group="")
        elif fixture == "setUpClass":
            for case in self.cases:
                if f"{type(case).__module__}.{type(case).__qualname__}" == owner:
                    self.send(case, outcome)

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.record(test, {"event": "passed"})

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.addSkip(test, "it is expected to fail")

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addSkip(test, "it is expected to fail")

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        if hasattr(test, "test_case"):
            self.has_skipped_subtest = True
        elif isinstance(test, unittest.TestCase) and not self.is_in_test:
            # Python 3.12.1 does not start a test that a decorator skips.
            self.send(test, {"event": "skipped", "message": reason})
        else:
            self.record(test, {"event": "skipped", "message": reason})

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.record(test, self.reporter.describe(err[1], is_assertion=True))

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        is_assertion = isinstance(err[1], AssertionError)
        self.record(test, self.reporter.describe(err[1], is_assertion))

    def addSubTest(self, test: unittest.TestCase, subtest: Any, err: Any) -> None:
        if err and not self.outcome:
            is_assertion = isinstance(err[1], test.failureException)
            self.outcome = self.reporter.describe(err[1], is_assertion)
            self.outcome["subtest"] = subtest.id()[len(test.id()) :].strip()


class Suite(unittest.TestSuite):
    """Say when the fixtures of a class are next, so that one which hangs costs only its tests."""

    reporter: Reporter

    def __iter__(self) -> Iterator[Any]:
        previous = None
        for case in super().__iter__():
            if type(case) is not previous:
                previous = type(case)
                self.reporter.send("enter", group=f"{previous.__name__}.")
            yield case


def flattened(suite: Any) -> list[unittest.TestCase]:
    if isinstance(suite, unittest.TestSuite):
        return [case for part in suite for case in flattened(part)]
    return [suite]


def load(path: str) -> ModuleType:
    """Import the file as part of its package, or from its own folder if that is none."""
    folder, name = os.path.split(os.path.splitext(os.path.abspath(path))[0])
    own_folder = folder
    while os.path.exists(f"{folder}/__init__.py") and folder != os.getcwd():
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    if folder not in sys.path:
        sys.path.insert(0, folder)
    # `discover` would let the tests of a package import their neighbours by bare names too.
    if own_folder not in sys.path:
        sys.path.append(own_folder)
    usual_main = unittest.main

    def main(*arguments: Any, **options: Any) -> None:
        """Ignore a bare `unittest.main()` in the test file, whose tests are about to run anyway."""
        if sys._getframe(1).f_globals.get("__name__") != name:
            usual_main(*arguments, **options)

    vars(unittest)["main"] = main
    try:
        return importlib.import_module(name)
    finally:
        vars(unittest)["main"] = usual_main


def run(reporter: Reporter, path: str) -> None:
    try:
        cases = flattened(unittest.defaultTestLoader.loadTestsFromModule(load(path)))
    except BaseException as error:
        reporter.send(**reporter.describe_loading(error))
        return
    reporter.find_submission_here()
    tests = {
        id(case): reporter.identify(type(case).__name__, case.id().rpartition(".")[2])
        for case in cases
    }
    chosen = [case for case in cases if reporter.wants(tests[id(case)])]
    suite = Suite(chosen)
    suite.reporter = reporter
    suite.run(Result(reporter, tests, chosen))
