#!/usr/bin/env python3
"""Measures `harness similar` on generated classes, and fails unless it scales.

Each submission is a Python program of about 60 lines in a Canvas zip: a part that everyone has, two
functions from a pool that many draw on, and four of its own. One in fifty is a renamed and reordered
copy of the one before. The last fifth of the class are a ring: they copy one program, and each
replaces a function of it. Every copy and the whole ring must be listed, and nobody else. Peak memory
is as Linux reports it.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

POOL = 40
COPY_EVERY = 50
RING_SHARE = 0.2
MAX_MIB = 1024
# A submission may take this many times more CPU time in the largest class than in the smallest.
MAX_RATIO = 2.0


class Measured(NamedTuple):
    cpu_seconds: float
    peak_mib: float


def function(seed: int, name: str) -> str:
    draw = random.Random(seed)

    def term() -> str:
        return f"{name} {draw.choice('+-*%')} {draw.randrange(200)}"

    lines = [
        draw.choice(
            [
                f"{name} = {term()} + len(items)",
                f"if {term()} > {draw.randrange(9)}: items.append({name})",
                f"for i in range({term()}): {name} += items[i]",
            ]
        )
        for _ in range(6)
    ]
    body = "".join(f"    {line}\n" for line in [*lines, f"return {name}"])
    return f"def {name}_{seed}({name}, items):\n{body}\n"


def own_seeds(author: int) -> list[int]:
    return [POOL + 1 + 4 * author + own for own in range(4)]


def write_class(download: Path, size: int) -> set[frozenset[str]]:
    """Returns the groups of students who have one source."""
    by_author: dict[int, set[str]] = {}
    ring_start = size - int(RING_SHARE * size)
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(size):
            author = min(ring_start, n - 1 if n % COPY_EVERY == 1 else n)
            by_author.setdefault(author, set()).add(f"student{n:06}")
            seeds = [POOL, *random.Random(author).sample(range(POOL), 2)]
            seeds += own_seeds(author)
            if author == ring_start:
                seeds[-1] = own_seeds(n)[-1]
            if author != n:
                seeds.reverse()
            archive.writestr(
                f"student{n:06}_{100000 + n}_{500000 + n}_work.py",
                "".join(function(seed, f"v{n}") for seed in seeds),
            )
    return {frozenset(group) for group in by_author.values() if len(group) > 1}


def measure(harness: Path, size: int) -> Measured:
    with tempfile.TemporaryDirectory() as folder:
        download, result = Path(folder, "class.zip"), Path(folder, "rings.json")
        groups = write_class(download, size)
        command = [str(harness), "similar", str(download), "--format", "json"]
        with result.open("w") as out, subprocess.Popen(command, stdout=out) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"{' '.join(command)} failed")
        rings = json.loads(result.read_text())["rings"]
    found = {frozenset(ring["students"]) for ring in rings}
    if found != groups:
        missed, wrong = len(groups - found), len(found - groups)
        sys.exit(f"of {size} submissions, {missed} groups missed and {wrong} wrong")
    return Measured(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("harness", type=Path, help="the binary, from a release build")
    parser.add_argument(
        "--sizes", type=int, nargs="+", default=[1000, 10000], metavar="N"
    )
    args = parser.parse_args()
    print("| Submissions | CPU time | Per submission | Ratio | Peak memory |")
    print("|---|---|---|---|---|")
    first = 0.0
    for size in sorted(args.sizes):
        seconds, mib = measure(args.harness.resolve(), size)
        each = seconds / size
        first = first or each
        print(
            f"| {size:,} | {seconds:.1f} s | {1000 * each:.1f} ms "
            f"| {each / first:.2f} | {mib:.0f} MiB |",
            flush=True,
        )
        if each / first > MAX_RATIO or mib > MAX_MIB:
            sys.exit(f"the ratio is over {MAX_RATIO}, or the memory over {MAX_MIB} MiB")


if __name__ == "__main__":
    main()
