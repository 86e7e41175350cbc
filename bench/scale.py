#!/usr/bin/env python3
"""Measures `harness grade` on generated classes: time per submission and peak memory.

Every submission is a distinct file in a Canvas zip, and each size starts with an empty cache.
Memory is the harness process's own high-water mark, read from /proc, so this runs on Linux only.
"""

from __future__ import annotations

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
EXERCISE = "eight-queens"
REFERENCES = ROOT / "reference" / EXERCISE
COMMENTS = {".py": "#"}


class Measured(NamedTuple):
    seconds: float
    peak_mib: float


def write_class(download: Path, size: int, solution: Path) -> int:
    """Writes a class in which every fourth student has a mistake. Returns how many should pass."""
    mistakes = sorted((REFERENCES / "wrong").glob("*-unchecked.py"))
    passing = 0
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(size):
            source = mistakes[n // 4 % len(mistakes)] if n % 4 == 3 else solution
            passing += source == solution
            signature = f"{COMMENTS.get(source.suffix, '//')} by student {n}\n"
            name = f"student{n}_{100000 + n}_{500000 + n}_queens{source.suffix}"
            archive.writestr(name, source.read_text() + signature)
    return passing


def peak_kib(pid: int) -> int:
    """Returns the peak memory of one process. `wait4` would count its compilers too."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(
        (int(line.split()[1]) for line in lines if line.startswith("VmHWM:")), 0
    )


def measure(command: list[str], cache: Path) -> Measured:
    environment = {**os.environ, "HARNESS_CACHE_DIR": str(cache)}
    started, peak = time.monotonic(), 0
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL
    ) as harness:
        while harness.poll() is None:
            peak = max(peak, peak_kib(harness.pid))
            time.sleep(0.01)
    if harness.returncode != 0:
        sys.exit(f"{' '.join(command)} exited with {harness.returncode}")
    return Measured(time.monotonic() - started, peak / 1024)


def count_passes(out: Path) -> int:
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as grades:
        return sum(row["verdict"] == "pass" for row in csv.DictReader(grades))


def run(harness: Path, size: int, solution: Path) -> str:
    """Grades a class of this size, and returns its row of the table."""
    with tempfile.TemporaryDirectory() as folder:
        download, out, cache = (
            Path(folder, name) for name in ("class.zip", "out", "cache")
        )
        expected = write_class(download, size, solution)
        command = [str(harness), "grade", EXERCISE, str(download), "--out", str(out)]
        first = measure(command, cache)
        if count_passes(out) != expected:
            sys.exit(
                f"{count_passes(out)} of {size} passed, but {expected} should have"
            )
        again = measure(command, cache)
    return (
        f"| {size:,} | {first.seconds:.1f} s | {1000 * first.seconds / size:.1f} ms "
        f"| {max(first.peak_mib, again.peak_mib):.0f} MiB | {again.seconds:.1f} s |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("harness", type=Path, help="the binary, from a release build")
    parser.add_argument(
        "--sizes", type=int, nargs="+", default=[1000, 10000], metavar="N"
    )
    parser.add_argument(
        "--solution",
        type=Path,
        default=REFERENCES / "queens.py",
        help=f"the right answer to {EXERCISE} that three students in four hand in",
    )
    args = parser.parse_args()
    print("| Submissions | Time | Per submission | Peak memory | Unchanged re-run |")
    print("|---|---|---|---|---|")
    for size in args.sizes:
        print(run(args.harness.resolve(), size, args.solution), flush=True)


if __name__ == "__main__":
    main()
