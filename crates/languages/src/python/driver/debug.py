"""Run runner.py under pdb, which sees only the student's files (see handover.rs for the stage).

Arguments: the runner's bytecode, then its own.
"""

from __future__ import annotations

import json
import linecache
import marshal
import os
import pdb
import posix
import sys
import traceback
from collections.abc import Iterator
from types import CodeType, FrameType, TracebackType
from typing import Any, NoReturn

PYC_HEADER = 16
# runner.py starts its report of an uncaught error with these bytes.
CRASH_REPORT = b"\n\x1eharness\n"


def blocks(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from blocks(constant)


class Debugger(pdb.Pdb):
    def __init__(self, session: dict[str, Any]) -> None:
        super().__init__()
        self.keyboard = os.dup(0)
        self.terminal = open(0, closefd=False), sys.stdout  # noqa: SIM115
        self.repeats = session["repeats"]
        # The debugger does not stop in the file's top level until it has reached the first stop.
        self.is_waiting = bool(session["stops"])
        self.real_paths: dict[str, str] = {}
        for file in session["files"]:
            self.add_file(file, session)

    def add_file(self, file: dict[str, str], session: dict[str, Any]) -> None:
        name, path, text = file["name"], file["path"], file["text"]
        # A test framework loads the file from the working folder, where it may lack its first folders.
        parts = name.split("/")
        loaded = [
            os.path.join(os.path.realpath("../work"), *parts[n:])
            for n in range(len(parts))
        ]
        for alias in (name, f"{session['build']}/source/{name}", path, *loaded):
            self.real_paths[alias] = path
            # The entry has no modification time, so it is never checked against a file.
            linecache.cache[alias] = (len(text), None, text.splitlines(True), path)
        wanted = {stop["name"] for stop in session["stops"] if stop["file"] == name}
        for code in blocks(compile(text, name, "exec")) if wanted else ():
            if code.co_name in wanted:
                self.set_break(path, code.co_firstlineno, funcname=code.co_name)
        self.is_waiting = bool(self.breaks)

    def canonic(self, filename: str) -> str:
        return self.real_paths.get(filename, filename)

    def is_own(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename in self.real_paths

    def stop_here(self, frame: FrameType) -> bool:
        return not self.is_waiting and self.is_own(frame) and super().stop_here(frame)

    def user_call(self, frame: FrameType, argument_list: None) -> None:
        """Stop at a file's first line, and not at the "call" event that starts the file."""
        if frame.f_code.co_name != "<module>":
            super().user_call(frame, argument_list)

    def user_line(self, frame: FrameType) -> None:
        if self.is_waiting and not self.repeats:
            self.clear_all_breaks()
        self.is_waiting = False
        super().user_line(frame)

    def get_stack(
        self, f: FrameType | None, t: TracebackType | None
    ) -> tuple[list[tuple[FrameType, int]], int]:
        stack, _ = super().get_stack(f, t)
        own = [entry for entry in stack if self.is_own(entry[0])] or stack
        return own, len(own) - 1

    def cmdloop(self, intro: object = None) -> None:
        """Connect descriptor 0 to the keyboard for a while, since line editing needs that one."""
        descriptor, streams = os.dup(0), (sys.stdin, sys.stdout)
        os.dup2(self.keyboard, 0)
        sys.stdin, sys.stdout = self.terminal
        try:
            super().cmdloop(intro)
        finally:
            os.dup2(descriptor, 0)
            os.close(descriptor)
            sys.stdin, sys.stdout = streams

    def set_quit(self) -> NoReturn:
        """Leave at once: pdb's own way is an exception, which would count as a crash."""
        self.stdout.flush()
        os._exit(0)

    def examine(self, error: BaseException) -> None:
        sys.settrace(None)
        said = "".join(traceback.format_exception_only(type(error), error))
        self.message(
            f"\n{said}It crashed here, and its variables can still be printed:"
        )
        self.reset()
        self.interaction(None, error.__traceback__)


def main() -> None:
    with open("../session.json", encoding="utf-8") as file:
        debugger = Debugger(json.load(file))
    os.dup2(os.open("../stdin", os.O_RDONLY), 0)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    os.chdir("../work")
    write = posix.write

    def write_or_examine(descriptor: int, data: bytes) -> int:
        error = sys.exc_info()[1]
        if error and descriptor == 2 and data.startswith(CRASH_REPORT):
            debugger.examine(error)
            return len(data)
        return write(descriptor, data)

    vars(posix)["write"] = write_or_examine
    del sys.argv[0]
    with open(sys.argv[0], "rb") as bytecode:
        runner = marshal.loads(bytecode.read()[PYC_HEADER:])
    debugger.run(runner, {"__name__": "__main__"})


main()
