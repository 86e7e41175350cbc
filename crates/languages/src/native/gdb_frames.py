"""Keep gdb to the student's files, which are those in its working folder."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

import gdb  # type: ignore[import-not-found, import-untyped, unused-ignore]


def is_own(frame: Any) -> bool:
    symtab = frame.find_sal().symtab
    return bool(symtab and not os.path.isabs(symtab.filename)) and os.path.exists(
        symtab.filename
    )


def innermost_own() -> Any:
    frame = gdb.newest_frame()
    while frame and not is_own(frame):
        frame = frame.older()
    return frame


def on_stop(event: Any) -> None:
    """Show the student's line of a crash in a library, and say when a step has left their code."""
    frame = innermost_own()
    is_step = not isinstance(event, (gdb.SignalEvent, gdb.BreakpointEvent))
    if frame is None and is_step:
        gdb.write("Your code has returned. Type continue to go on.\n")
    elif frame and frame != gdb.newest_frame() and not is_step:
        gdb.write("\nThis is the line of your code that led there:\n")
        frame.select()
        gdb.execute("frame")


class OwnCallers:
    """Leave the driver and the libraries out of a backtrace; `backtrace -no-filters` has them."""

    name, priority, enabled = "own callers", 100, True

    def filter(self, frames: Iterator[Any]) -> Iterator[Any]:
        return (frame for frame in frames if is_own(frame.inferior_frame()))


gdb.events.stop.connect(on_stop)
gdb.frame_filters[OwnCallers.name] = OwnCallers()
