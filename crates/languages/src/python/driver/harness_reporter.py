"""Tell the harness of each test, as src/run/tests/event.rs describes.

Tests replace `open`, `os.write` and much else with mocks, so what this needs is bound beforehand.
"""

from __future__ import annotations

import os
import sys
import unittest
from builtins import open as open_file
from os import read, write

if sys.platform == "win32":
    import nt as system
else:
    import posix as system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    Fields = dict[str, str]

# On Unix the channels are open already, as the descriptors that the two variables name.
if sys.platform == "win32":
    REQUESTS = os.open(os.environ["HARNESS_REQUEST"], os.O_RDONLY | os.O_BINARY)
    REPLIES = os.open(os.environ["HARNESS_REPLY"], os.O_WRONLY | os.O_BINARY)
else:
    REQUESTS, REPLIES = 3, 4

SEPARATOR = os.sep
LENGTH_BYTES = 4
LONGEST_FIELD = 20_000
REPORTED_FRAMES = 100
# `subprocess`, timeout-decorator and func-timeout raise these errors.
TIMEOUTS = ("TimeoutExpired", "TimeoutError", "FunctionTimedOut")
# This maps the attributes that gradescope-utils sets on a test to their names in an event.
MARKS = {
    "__weight__": "weight",
    "__visibility__": "visibility",
    "__hide_errors__": "error_message",
    "__leaderboard_column__": "column",
    "__leaderboard_sort_order__": "order",
}


def read_exactly(count: int) -> bytes:
    """Read the bytes. There are fewer only at the end of a debugger's request, which is a file."""
    data = b""
    while len(data) < count and (part := read(REQUESTS, count - len(data))):
        data += part
    return data


def read_frame() -> bytes:
    return read_exactly(int.from_bytes(read_exactly(LENGTH_BYTES), "big"))


class Reporter:
    def __init__(self) -> None:
        self.token, disabled, *wanted = read_frame().decode().split("\0")[:-1]
        self.wanted = set(wanted)
        self.runs_disabled = disabled == "1"
        self.is_debugging = not self.token
        self.folder = os.path.join(os.getcwd(), "")
        self.process = os.getpid()
        self.stopped_cells: list[str] = []
        self.counts: dict[str, int] = {}
        self.comparisons: dict[str, dict[int, list[str]]] = {}
        os.set_inheritable(REQUESTS, False)
        os.set_inheritable(REPLIES, False)
        if self.runs_disabled:
            vars(unittest)["skip"] = lambda why: why if callable(why) else lambda it: it

    def send(self, event: str, **fields: str) -> None:
        """Send an event, and wait until the harness has taken it."""
        if system.getpid() != self.process:
            # The code under test has forked, and its child has returned into the framework.
            system._exit(0)
        if self.stopped_cells:
            fields["stopped"] = "".join(self.stopped_cells).replace(self.folder, "")
        payload = b""
        for key, value in {"token": self.token, "event": event, **fields}.items():
            text = value[:LONGEST_FIELD].replace("\0", "\\0")
            payload += f"{key}={text}\0".encode(errors="replace")
        rest = len(payload).to_bytes(LENGTH_BYTES, "big") + payload
        while rest:
            rest = rest[write(REPLIES, rest) :]
        read_frame()

    def identify(self, scope: str, name: str, variant: str = "") -> Fields:
        """Tell variants apart by number, since their names may show the student's objects."""
        stem = f"{scope}.{name}"
        self.counts[stem] = self.counts.get(stem, 0) + 1
        number = self.counts[stem]
        return {
            "id": f"{stem}#{number}",
            "scope": scope,
            "name": name,
            "variant": variant,
        }

    def wants(self, test: Fields) -> bool:
        return not self.wanted or test["id"] in self.wanted

    def find_submission_here(self) -> None:
        """Make gradescope-utils look in the working folder, not in /autograder/submission."""
        files: Any = sys.modules.get("gradescope_utils.autograder_utils.files")
        if files:
            files.SUBMISSION_BASE = self.folder
            files.check_submitted_files.__defaults__ = (self.folder,)

    def describe(
        self, error: BaseException, is_assertion: bool, sides: tuple[Any, ...] = ()
    ) -> Fields:
        """Give the event for an error. `sides` are the values that pytest found unequal."""
        frames = frames_of(error)
        own = [
            (frame.f_code.co_filename, line)
            for frame, line in frames
            if self.is_in_folder(frame.f_code.co_filename)
        ]
        if len(own) > REPORTED_FRAMES:
            own = [*own[: REPORTED_FRAMES - 1], own[-1]]
        places = [f"{self.name_of(path)}:{line}" for path, line in own]
        message = said_by(error).replace(self.folder, "")
        fields = {"frames": "\n".join(places), "message": message}
        if is_timeout(error, frames):
            return {"event": "timed-out", **fields}
        if not is_assertion:
            report = self.report(error, places, message)
            return {"event": "raised", "report": report, **fields}
        for frame, _ in frames:
            if frame.f_code is unittest.TestCase.assertEqual.__code__:
                sides = frame.f_locals["first"], frame.f_locals["second"]
        if own and sides:
            codes = self.compared_at(*own[0])
            for side, code, value in zip(("left", "right"), codes, sides):
                fields.update({f"{side}_code": code, side: shown(value)})
        return {"event": "failed", **fields}

    def describe_loading(self, error: BaseException) -> Fields:
        """Give the event for an error that kept every test from running."""
        if isinstance(error, unittest.SkipTest):
            return {"event": "skipped", "group": "", "message": said_by(error)}
        fields = {**self.describe(error, is_assertion=False), "group": ""}
        reads_input = "reading from stdin while output is captured" in fields["message"]
        if reads_input or isinstance(error, (EOFError, SystemExit)):
            fields["interrupted"] = ""
        return fields

    def report(self, error: BaseException, places: list[str], message: str) -> str:
        """Describe an error as runner.py does, for crash.rs to explain."""
        stack = "\x1e".join(places)
        first_line = " ".join(message.split())[:300]
        report = f"\n\x1eharness\n{stack}\n{type(error).__name__}\n{first_line}\n"
        if self.is_debugging:
            # debug.py opens the debugger on the error that is being handled as this is written.
            try:
                raise error
            except BaseException:
                system.write(2, report.encode(errors="replace"))
        return report

    def is_in_folder(self, path: str) -> bool:
        """Say whether a file is in the working folder. `runpy` may give a relative name."""
        if path.startswith(self.folder):
            return f".whl{SEPARATOR}" not in path
        is_absolute = path.startswith(SEPARATOR) or path[1:2] == ":"
        return not is_absolute and not path.startswith(("<", f".{SEPARATOR}harness_"))

    def name_of(self, path: str) -> str:
        """Give a file's name within the working folder, with slashes."""
        return path.replace(self.folder, "").replace(SEPARATOR, "/")

    def compared_at(self, path: str, line: int) -> list[str]:
        """Give the code of the two values that the assertion on this line compares, if it does."""
        if path not in self.comparisons:
            self.comparisons[path] = comparisons_in(path)
        return self.comparisons[path].get(line, [])


def marks_on(function: object) -> Fields:
    marks = {key: getattr(function, name, None) for name, key in MARKS.items()}
    return {key: str(mark) for key, mark in marks.items() if mark not in (None, "")}


def scores_of(function: object) -> Fields:
    """Give what a test has set through `@partial_credit` or `@leaderboard`."""
    fields = {}
    score = getattr(function, "__score__", None)
    if score is not None:
        fields["score"] = str(float(score))
    value = getattr(function, "__leaderboard_value__", None)
    if value is not None:
        import json

        fields["value"] = json.dumps(value, default=str, ensure_ascii=False)
    return fields


def frames_of(error: BaseException) -> list[tuple[FrameType, int]]:
    """List an error's frames from the innermost outwards."""
    frames, step = [], error.__traceback__
    while step:
        frames.append((step.tb_frame, step.tb_lineno))
        step = step.tb_next
    return frames[::-1]


def is_timeout(error: BaseException, frames: list[tuple[FrameType, int]]) -> bool:
    kind = type(error)
    if kind.__name__ in TIMEOUTS and kind.__module__ != "builtins":
        return True
    # The innermost frames are those of the signal handler that ends a slow test.
    for frame, _ in frames[:3]:
        if frame.f_globals.get("__name__") == "pytest_timeout":
            return frame.f_code.co_name == "timeout_sigalrm"
    return False


def said_by(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""


def shown(value: object) -> str:
    try:
        return repr(value)
    except Exception:
        return object.__repr__(value)


def comparisons_in(path: str) -> dict[int, list[str]]:
    """For each line of an assertion that compares two values, give how their code starts."""
    import ast

    try:
        with open_file(path, "rb") as file:
            source = file.read()
        tree = ast.parse(source)
    except (OSError, SyntaxError, ValueError):
        return {}
    lines = source.splitlines()

    def start_of(side: ast.expr) -> str:
        end = side.end_col_offset if side.end_lineno == side.lineno else None
        return lines[side.lineno - 1][side.col_offset : end].decode(errors="replace")

    found: dict[int, list[str]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare):
            sides = [node.test.left, *node.test.comparators]
        elif isinstance(node, ast.Call) and "assert" in getattr(node.func, "attr", ""):
            sides = node.args[:2]
        else:
            continue
        if len(sides) == 2:
            for line in range(node.lineno, (node.end_lineno or 0) + 1):
                found.setdefault(line, [start_of(side) for side in sides])
    return found
