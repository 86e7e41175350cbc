"""Run a file's examples as `python -m doctest` does. Each docstring, or a whole text file, is a test.

`NAME.examples.py` holds the docstrings of the course's copy of `NAME.py`. They run in the student's
module, whose own docstrings are never read.
"""

from __future__ import annotations

import ast
import doctest
import importlib
import os
import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType
    from typing import Any

    from harness_reporter import Fields, Reporter

COPY_ENDING = ".examples.py"
# doctest does not compare the stack of a traceback, which is full of this machine's paths.
STACK = re.compile(r"(?m)(?<=^Traceback \(most recent call last\):\n)(?: .*\n)+")


class MalformedExample(Exception):
    pass


class Runner(doctest.DocTestRunner):
    """Keep the first failure of a test. The examples after it still run, as they do by hand."""

    def __init__(self, reporter: Reporter, path: str) -> None:
        super().__init__(verbose=False)
        self.reporter, self.path = reporter, path
        self.outcome: Fields = {}

    def outcome_of(self, test: doctest.DocTest) -> Fields:
        if all(example.options.get(doctest.SKIP) for example in test.examples):
            return {"event": "skipped"}
        self.outcome = {}
        self.run(test, out=len)
        return self.outcome or {"event": "passed"}

    def place(self, test: doctest.DocTest, example: doctest.Example) -> str:
        return f"{self.path}:{(test.lineno or 0) + example.lineno + 1}"

    def report_failure(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str
    ) -> None:
        if self.outcome:
            return
        expected, got = (
            shown(example.want),
            shown(got.replace(self.reporter.folder, "")),
        )
        self.outcome = {
            "event": "failed",
            "frames": self.place(test, example),
            "left_code": "got",
            "left": got,
            "right_code": "expected",
            "right": expected,
        }
        if "\n" in expected + got:
            self.outcome["message"] = f"Expected:\n{expected}\nGot:\n{got}"

    def report_unexpected_exception(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, exc_info: Any
    ) -> None:
        if self.outcome:
            return
        self.outcome = self.reporter.describe(exc_info[1], is_assertion=False)
        frames = [*self.outcome["frames"].splitlines(), self.place(test, example)]
        self.outcome["frames"] = "\n".join(frames)


def shown(output: str) -> str:
    text = STACK.sub("", output)
    return text[:-1] if text.endswith("\n") else text or "nothing"


def read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


def imported(path: str) -> ModuleType:
    folder, name = os.path.split(os.path.abspath(path))
    sys.path.insert(0, folder)
    return importlib.import_module(name.partition(".")[0])


def parsed(
    text: str, names: dict[str, Any], title: str, path: str, line: int
) -> doctest.DocTest:
    try:
        return doctest.DocTestParser().get_doctest(text, names, title, path, line)
    except ValueError as error:
        raise MalformedExample(str(error)) from None


def docstrings(node: Any, name: str) -> Iterator[tuple[str, str, int]]:
    """Give the dotted name, the text and the first line (from 0) of each docstring."""
    text = ast.get_docstring(node, clean=False)
    if text:
        yield name, text, node.body[0].lineno - 1
    for member in node.body:
        if isinstance(member, (ast.FunctionDef, ast.ClassDef)):
            yield from docstrings(member, f"{name}.{member.name}")


def tests_in(path: str) -> list[doctest.DocTest]:
    if not path.endswith(".py"):
        title = os.path.basename(path)
        return [parsed(read(path), {"__name__": "__main__"}, title, path, 0)]
    module = imported(path)
    if not path.endswith(COPY_ENDING):
        try:
            return doctest.DocTestFinder().find(module)
        except ValueError as error:
            raise MalformedExample(str(error)) from None
    tests = {
        name: parsed(text, vars(module), name, path, line)
        for name, text, line in docstrings(ast.parse(read(path)), module.__name__)
    }
    return [tests[name] for name in sorted(tests)]


def identity(reporter: Reporter, test: doctest.DocTest, path: str) -> Fields:
    """Name a docstring's test after its function or class, without the module."""
    if not path.endswith(".py") or "." not in test.name:
        return reporter.identify("", test.name)
    scope, _, name = test.name.partition(".")[2].rpartition(".")
    return reporter.identify(scope, name)


def run(reporter: Reporter, path: str) -> None:
    try:
        tests = [test for test in tests_in(path) if test.examples]
    except MalformedExample as error:
        reporter.send("unusable", message=f"doctest cannot read {path}: {error}")
        return
    except BaseException as error:
        reporter.send(**reporter.describe_loading(error))
        return
    runner = Runner(reporter, path)
    for test in tests:
        fields = identity(reporter, test, path)
        if reporter.wants(fields):
            reporter.send("start", id=fields["id"])
            reporter.send(**fields, **runner.outcome_of(test))
