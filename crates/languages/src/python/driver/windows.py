"""Make a program behave on Windows as it does on Linux. runner.py loads this only there."""

from __future__ import annotations

import builtins
import ctypes
import io
import os
import sys
import threading
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    # The peak of resident bytes, and the seconds of CPU time.
    Usage = Callable[[], tuple[int, float]]

# Python refuses a thread with a larger stack on Windows.
LARGEST_STACK = 255 * 1024 * 1024
WATCH_SECONDS = 0.01


def use_unix_line_ends() -> None:
    """Keep text streams and text files from turning each newline into CRLF."""
    streams: list[Any] = [sys.stdin, sys.stdout, sys.stderr]
    for stream in streams:
        stream.reconfigure(newline="\n")
    open_file: Any = builtins.open

    def open(
        file: object,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        *more: object,
        **named: object,
    ) -> object:
        if newline is None and "b" not in mode and "r" not in mode:
            newline = "\n"
        return open_file(
            file, mode, buffering, encoding, errors, newline, *more, **named
        )

    for module in (builtins, io):
        vars(module)["open"] = open
    os.linesep = "\n"


class MemoryCounters(ctypes.Structure):
    """The PROCESS_MEMORY_COUNTERS of Windows."""

    _fields_ = (
        ("size", ctypes.c_uint32),
        ("page_faults", ctypes.c_uint32),
        ("peak_working_set", ctypes.c_size_t),
        ("other_counters", ctypes.c_size_t * 7),
    )


def usage() -> tuple[int, float]:
    counters, this_process = MemoryCounters(), ctypes.c_void_p(-1)
    vars(ctypes)["windll"].kernel32.K32GetProcessMemoryInfo(
        this_process, ctypes.byref(counters), ctypes.sizeof(counters)
    )
    return counters.peak_working_set, time.process_time()


def run_on_stack(
    run: Callable[[], None], stack: int, look: Callable[[FrameType, Usage], None]
) -> None:
    """Call `run` on a thread with this much stack, since python.exe fixes the main thread's.

    Meanwhile, call `look` again and again with the frame that the thread is in.
    """
    exits: list[SystemExit] = []

    def run_and_keep_exit() -> None:
        # The program's own threads get the usual size.
        threading.stack_size(0)
        try:
            run()
        except SystemExit as request:
            exits.append(request)

    threading.stack_size(min(stack, LARGEST_STACK))
    thread = threading.Thread(target=run_and_keep_exit, name="MainThread")
    thread.start()
    while thread.is_alive():
        thread.join(WATCH_SECONDS)
        frame = sys._current_frames().get(thread.ident or 0)
        if frame:
            look(frame, usage)
        # A frame that is held would keep its variables from being freed.
        del frame
    if exits:
        raise exits[0]
