"""Keep a student's tests from reading the source or the bytecode of the code under test.

Python has to read that code in order to run it, so the system cannot be made to refuse. An audit
hook refuses instead, unless the reader is the import system, a framework or the code itself.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

# src/judge/student_tests/feedback.rs looks for these words.
REFUSAL = "the code under test cannot be read; a test may only call it"
# These packages read source in order to run it, or to describe a failure.
READERS = {
    "_pytest",
    "doctest",
    "hypothesis",
    "runpy",
    "traceback",
    "unittest",
    "warnings",
}


def file_name(path: object) -> str:
    if not isinstance(path, (str, bytes, os.PathLike)):
        return ""
    return os.path.basename(os.fsdecode(path))


def guard(paths: list[str], tests: str) -> None:
    secrets, tests_name = set(map(file_name, paths)), file_name(tests)

    def is_test(frame: FrameType) -> bool:
        path = frame.f_code.co_filename
        return file_name(path) == tests_name or path.startswith("<doctest")

    def may_open(frame: FrameType | None) -> bool:
        while frame and not is_test(frame):
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            is_import = frame.f_code.co_name == "exec_module"
            is_own = file_name(frame.f_code.co_filename) in secrets
            if package in READERS or is_import or is_own:
                return True
            frame = frame.f_back
        return False

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and file_name(arguments[0]) in secrets:
            if not may_open(sys._getframe(1)):
                raise PermissionError(REFUSAL)
        elif event == "object.__getattr__" and arguments[1] == "__code__":
            # `inspect.signature` and mocks need a function's code, so only direct uses are refused.
            frame = sys._getframe(1)
            is_direct = is_test(frame) or frame.f_globals.get("__name__") == "dis"
            home = getattr(arguments[0], "__globals__", {}).get("__file__")
            if is_direct and file_name(home) in secrets:
                raise PermissionError(REFUSAL)

    sys.addaudithook(hook)
