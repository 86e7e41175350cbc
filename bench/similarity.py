"""Measures `harness similar` on generated classes.

Each submission is a Python program of about 60 lines in a Canvas zip: a part that everyone has, two
functions from a pool that many draw on, and four of its own. One in fifty is a renamed and reordered
copy of the one before. The last fifth of the class are a ring: they copy one program, and each
replaces a function of it. Every copy and the whole ring must be listed, and nobody else.
"""

from __future__ import annotations

import json
import random
import zipfile
from functools import partial
from pathlib import Path

from contestants import Desk, Room
from processes import BrokenRun
from timing import Row, Section

POOL = 40
COPY_EVERY = 50
RING_SHARE = 0.2
MAX_MIB = 1024
COMMAND = "similar class.zip --format json"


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


def check_rings(report: str, groups: set[frozenset[str]]) -> None:
    found = {frozenset(ring["students"]) for ring in json.loads(report)["rings"]}
    if found != groups:
        missed, wrong = len(groups - found), len(found - groups)
        raise BrokenRun(f"{missed} groups were missed, and {wrong} were wrong")


def search(size: int, room: Room) -> Row:
    desk = Desk.empty(room)
    groups = write_class(desk.folder / "class.zip", size)
    reports: list[str] = []
    return Row(
        {"harness": [lambda: reports.append(desk.command(COMMAND))]},
        after_harness=[lambda: check_rings(reports.pop(), groups)],
        warm_ups=0,
    )


def large_class(size: int, room: Room) -> list[str]:
    desk = Desk.empty(room)
    groups = write_class(desk.folder / "class.zip", size)
    used = desk.usage(COMMAND)
    check_rings(used.output, groups)
    if used.peak_mib > MAX_MIB:
        raise BrokenRun(f"it took {used.peak_mib:.0f} MiB, which is over {MAX_MIB}")
    return [
        f"{used.seconds:.1f} s",
        f"{used.cpu_seconds:.1f} s",
        f"{1000 * used.cpu_seconds / size:.1f} ms",
        f"{used.peak_mib:.0f} MiB",
    ]


SECTION = Section(
    "similar-scale",
    "Large classes under `similar`",
    ["Work", "Time", "CPU time", "CPU time for each", "Peak memory"],
    {f"`similar` of {size:,}": partial(large_class, size) for size in (1000, 10000)},
    is_slow=True,
)
