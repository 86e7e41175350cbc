"""Waits for background work, and watches a process's terminal and memory. It needs Linux."""

from __future__ import annotations

import ctypes
import errno
import os
import resource
import select
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple, Sequence

PR_SET_CHILD_SUBREAPER = 36
PATIENCE_SECONDS = 300


class BrokenRun(Exception):
    """A step did not do its work, so its time would mean nothing."""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mib: float
    output: str


def adopt_orphans() -> None:
    """Makes this process the parent of whatever its children leave running."""
    arguments = map(ctypes.c_ulong, (1, 0, 0, 0))
    if ctypes.CDLL(None, use_errno=True).prctl(PR_SET_CHILD_SUBREAPER, *arguments):
        raise OSError(ctypes.get_errno(), "cannot become a child subreaper")


def wait_for_orphans() -> None:
    """Returns once this process has no child, so that none slows the next contestant."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            ended, _ = os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            return
        if not ended:
            time.sleep(0.005)
    raise SystemExit(f"background work is still running after {PATIENCE_SECONDS} s")


def cpu_time() -> float:
    """Gives the user and system time of every descendant that has been waited for."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def peak_mib_at_exit(process: subprocess.Popen[bytes]) -> float:
    """Waits for a process, and gives its own peak memory. `wait4` would count its compilers."""
    peak_kib = 0
    while process.poll() is None:
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                peak_kib = int(line.split()[1])
        time.sleep(0.005)
    return peak_kib / 1024


def usage_of(
    command: Sequence[str], folder: Path, environment: dict[str, str]
) -> Usage:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started, cpu_before = time.perf_counter(), cpu_time()
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
        )
        peak_mib = peak_mib_at_exit(process)
        seconds, cpu_seconds = time.perf_counter() - started, cpu_time() - cpu_before
        wait_for_orphans()
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            raise BrokenRun(f"{command} failed:\n{errors.read()[-3000:]}")
        return Usage(seconds, cpu_seconds, peak_mib, output.read())


class Terminal:
    """Runs a command under a pseudo-terminal, so that it prints as it would for a person."""

    def __init__(
        self, command: Sequence[str | Path], folder: Path, environment: dict[str, str]
    ) -> None:
        self.command, self.shown = command, b""
        self.screen, device = os.openpty()
        subprocess.run(["stty", "rows", "50", "cols", "100"], stdin=device, check=True)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command],
            cwd=folder,
            env={**environment, "TERM": "xterm-256color"},
            stdin=device,
            stdout=device,
            stderr=device,
        )
        os.close(device)

    def broken(self, fault: str) -> BrokenRun:
        self.process.kill()
        self.process.wait()
        os.close(self.screen)
        shown = self.shown.decode(errors="replace")[-3000:]
        return BrokenRun(f"{self.command} {fault}:\n{shown}")

    def read(self) -> bool:
        """Waits for more output, and returns False if the command has closed its terminal."""
        patience = self.started + PATIENCE_SECONDS - time.perf_counter()
        if patience < 0 or not select.select([self.screen], [], [], patience)[0]:
            raise self.broken("took too long")
        try:
            piece = os.read(self.screen, 65536)
        except OSError as error:
            if error.errno != errno.EIO:
                raise
            return False
        self.shown += piece
        return bool(piece)

    def wait_for(self, text: str) -> float:
        """Gives the seconds from the start of the command until it has shown the text."""
        while text.encode() not in self.shown:
            if not self.read():
                raise self.broken(f"never showed {text!r}")
        return time.perf_counter() - self.started

    def press(self, key: str) -> None:
        os.write(self.screen, key.encode())

    def wait_for_exit(self, status: int) -> float:
        """Gives the seconds from the start of the command until its end."""
        while self.read():
            pass
        if self.process.wait() != status:
            raise self.broken(f"exited with {self.process.returncode}")
        os.close(self.screen)
        return time.perf_counter() - self.started
