"""Run the tests of a pytest or unittest file, and report each as run/tests.rs describes.

The build's file `tests` names the framework, then the test file, which is in this folder.
"""

from __future__ import annotations

import ast
import gc
import glob
import importlib
import io
import os
import sys
import traceback
import unittest
from collections import Counter
from typing import Any, NamedTuple

HOME = os.path.dirname(__file__)
# runner.py puts a folder of the build's at the end of the path.
BUILD = os.path.dirname(sys.path[-1])
SOURCE = f"{BUILD}/source"
LONGEST_FIELD = 20_000


class Test(NamedTuple):
    id: str = ""
    scope: str = ""
    name: str = ""
    variant: str = ""


class Reporter:
    def __init__(self) -> None:
        self.host: Any = sys.modules.pop("harness host", None)
        self.token = ""
        self.seen: Counter[str] = Counter()
        self.reported: set[Test] = set()
        # An error that is no failed assertion. runner.py explains it, as in any other program.
        self.crash: BaseException | None = None

    def begin(self) -> None:
        """Read the request, before any code of the student's loads. A host forks here."""
        if self.token:
            return
        if self.host:
            self.host.become_case()
        with open(3, encoding="utf-8") as request:
            self.token, disabled, self.wanted = request.read().split("\n", 2)
        self.runs_disabled = disabled == "1"
        self.reply = os.fdopen(4, "wb")
        if self.runs_disabled:
            vars(unittest)["skip"] = lambda why: why if callable(why) else lambda it: it

    def identify(self, scope: str, name: str, variant: str = "") -> Test:
        """Tell variants apart by number, since their names may show the student's objects."""
        self.seen[f"{scope}.{name}"] += 1
        number = self.seen[f"{scope}.{name}"]
        return Test(f"{scope}.{name}#{number}", scope, name, variant)

    def wants(self, test: Test) -> bool:
        return self.wanted in ("", test.id)

    def send(self, status: str, test: Test, *details: str) -> None:
        if test in self.reported:
            return
        self.reported.add(test)
        fields = [self.token, status, *test, *details, *[""] * (6 - len(details))]
        for field in fields:
            text = field[:LONGEST_FIELD].replace("\0", "\\0")
            self.reply.write(text.encode(errors="replace") + b"\0")
        self.reply.flush()

    def fail(self, test: Test, error: BaseException, sides: tuple[Any, ...]) -> None:
        """`sides` are the two values that pytest found unequal, if it did."""
        frames = list(traceback.walk_tb(error.__traceback__))
        own = [
            (frame.f_code.co_filename, line)
            for frame, line in reversed(frames)
            if frame.f_code.co_filename.startswith(SOURCE)
        ]
        for frame, _ in reversed(frames):
            if frame.f_code is unittest.TestCase.assertEqual.__code__:
                sides = frame.f_locals["first"], frame.f_locals["second"]
        compared = []
        if own and sides:
            for code, value in zip(operands(*own[0]), sides):
                compared += [code, shown(value)]
        places = "\n".join(f"{path}:{line}" for path, line in own)
        self.send("failed", test, places, str(error), *compared)

    def raised(self, test: Test, error: BaseException) -> None:
        if self.wanted or not test.id:
            self.crash = self.crash or error
        else:
            self.send("raised", test, "", type(error).__name__)


def shown(value: object) -> str:
    try:
        return repr(value)
    except Exception:
        return object.__repr__(value)


def operands(path: str, line: int) -> list[str]:
    """Give the code of the two values that the assertion on this line compares, if it does."""
    with open(path, encoding="utf-8") as file:
        text = file.read()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare):
            sides = [node.test.left, *node.test.comparators]
        elif isinstance(node, ast.Call) and hasattr(node.func, "attr"):
            sides = node.args[:2] if "assert" in node.func.attr else []
        else:
            continue
        if len(sides) == 2 and node.lineno <= line <= (node.end_lineno or 0):
            return [ast.get_source_segment(text, side) or "" for side in sides]
    return []


class Result(unittest.TestResult):
    def __init__(self, reporter: Reporter, tests: dict[int, Test]) -> None:
        super().__init__()
        self.reporter, self.tests = reporter, tests

    def of(self, case: object) -> Test:
        """A class's or module's fixture is no test, and a subtest is part of one."""
        return self.tests.get(id(getattr(case, "test_case", case)), Test())

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.reporter.send("passed", self.of(test))

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.addSkip(test, "it is expected to fail")

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addSkip(test, "it is expected to fail")

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.reporter.send("skipped", self.of(test), "", reason)

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.reporter.fail(self.of(test), err[1], ())

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.reporter.raised(self.of(test), err[1])

    def addSubTest(self, test: unittest.TestCase, subtest: Any, err: Any) -> None:
        if err:
            is_failure = isinstance(err[1], test.failureException)
            (self.addFailure if is_failure else self.addError)(test, err)


def flattened(suite: Any) -> list[unittest.TestCase]:
    if isinstance(suite, unittest.TestSuite):
        return [case for part in suite for case in flattened(part)]
    return [suite]


def run_unittest(reporter: Reporter, file: str) -> None:
    module = importlib.import_module(file.rpartition(".")[0])
    cases = flattened(unittest.defaultTestLoader.loadTestsFromModule(module))
    tests = {
        id(case): reporter.identify(type(case).__name__, case.id().rpartition(".")[2])
        for case in cases
    }
    chosen = [case for case in cases if reporter.wants(tests[id(case)])]
    unittest.TestSuite(chosen).run(Result(reporter, tests))


class Plugin:
    def __init__(self, reporter: Reporter, pytest: Any) -> None:
        self.reporter, self.pytest = reporter, pytest
        self.tests: dict[str, Test] = {}
        self.sides: tuple[Any, ...] = ()
        # pytest keeps the stream that it finds for its own report, which nobody is to see.
        self.stdout, sys.stdout = sys.stdout, io.StringIO()

    def pytest_sessionstart(self) -> None:
        sys.stdout = self.stdout

    def pytest_collection(self) -> None:
        self.reporter.begin()
        # Searching pytest's own objects for garbage, as it ends, would be half of a test's time.
        gc.freeze()

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        for item in items:
            name, _, variant = item.name.partition("[")
            scope = ".".join(item.nodeid.partition("[")[0].split("::")[1:-1])
            self.tests[item.nodeid] = self.reporter.identify(scope, name, variant[:-1])
            for node in item.listchain() if self.reporter.runs_disabled else []:
                node.own_markers[:] = [m for m in node.own_markers if m.name != "skip"]
        items[:] = [i for i in items if self.reporter.wants(self.tests[i.nodeid])]

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        if report.when == "collect":
            error = call.excinfo.value
            self.reporter.raised(Test(), error.__cause__ or error)

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self.sides = (left, right) if op in ("==", "is") else ()

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        """Come before pytest's own account of an error, which takes long for a deep stack."""
        test, error = self.tests[item.nodeid], call.excinfo and call.excinfo.value
        skips = (unittest.SkipTest, self.pytest.skip.Exception)
        if error is None or isinstance(error, skips) or not self.reporter.wanted:
            return
        if isinstance(error, (AssertionError, self.pytest.fail.Exception)):
            self.reporter.fail(test, error, self.sides)
        else:
            self.reporter.raised(test, error)
        self.pytest.exit("the test has failed")

    def pytest_runtest_logreport(self, report: Any) -> None:
        test = self.tests[report.nodeid]
        if report.skipped:
            self.reporter.send("skipped", test)
        elif report.failed:
            self.reporter.send("failed", test, "", report.longreprtext)
        elif report.when == "teardown":
            self.reporter.send("passed", test)


def run_pytest(reporter: Reporter, file: str) -> None:
    # No file of the student's may stand in for a part of pytest.
    usual = sys.path[:]
    sys.path.sort(key=lambda folder: folder.startswith(SOURCE))
    try:
        pytest = importlib.import_module("pytest")
    except ImportError as error:
        reporter.begin()
        reporter.send("missing", Test(), "", str(error))
        return
    sys.path[:] = usual
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    settings = "pytest.ini" if os.path.exists("pytest.ini") else f"{BUILD}/no.ini"
    options = ["-c", settings, "--rootdir", HOME, "--confcutdir", HOME, "--capture=no"]
    options += ["--tb=no", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    pytest.main([*options, f"{HOME}/{file}"], plugins=[Plugin(reporter, pytest)])


def main() -> None:
    reporter = Reporter()
    with open(f"{BUILD}/tests", encoding="utf-8") as description:
        framework, file = description.read().split("\n")
    sys.argv[:] = [f"{HOME}/{file}"]
    sys.path += map(os.path.abspath, sorted(glob.glob("**/*.whl", recursive=True)))
    # pytest loads a conftest.py as it starts, and that may import the student's code.
    if not reporter.host or framework != "pytest" or "conftest.py" in os.listdir(HOME):
        reporter.begin()
    (run_pytest if framework == "pytest" else run_unittest)(reporter, file)
    if reporter.crash:
        raise reporter.crash


main()
