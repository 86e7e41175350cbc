"""Measures the time and peak memory of `grade`, with no option, on generated classes.

Every submission is a Python file in a Canvas zip, and each size starts with an empty cache.
"""

from __future__ import annotations

import csv
import zipfile
from functools import partial
from pathlib import Path

import similarity
from contestants import Desk, Room
from processes import BrokenRun
from rows import PROJECT
from timing import Section

EXERCISE = "eight-queens"
REFERENCES = PROJECT / "reference" / EXERCISE


def has_mistake(student: int) -> bool:
    return student % 4 == 3


def write_class(download: Path, size: int) -> None:
    mistakes = sorted((REFERENCES / "wrong").glob("*-unchecked.py"))
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(size):
            source = REFERENCES / "queens.py"
            if has_mistake(n):
                source = mistakes[n // 4 % len(mistakes)]
            # `grade` searches for alike work, which costs little unless the students' code differs.
            own = "".join(
                similarity.function(seed, f"v{n}") for seed in similarity.own_seeds(n)
            )
            name = f"student{n}_{100000 + n}_{500000 + n}_queens.py"
            archive.writestr(name, f"{source.read_text()}\n{own}")


def grades(desk: Desk) -> list[dict[str, str]]:
    with (desk.folder / "out/grades.csv").open(
        encoding="utf-8-sig", newline=""
    ) as file:
        return list(csv.DictReader(file))


def check_verdicts(desk: Desk, size: int) -> None:
    verdicts = sorted(row["verdict"] for row in grades(desk))
    wanted = sorted("wrong-answer" if has_mistake(n) else "pass" for n in range(size))
    if verdicts != wanted:
        passes = verdicts.count("pass")
        raise BrokenRun(f"{passes} of {size} passed, and the class got {set(verdicts)}")


def large_class(size: int, room: Room) -> list[str]:
    desk = Desk.empty(room)
    write_class(desk.folder / "class.zip", size)
    runs = []
    for _ in range(2):
        runs.append(desk.usage(f"grade {EXERCISE} class.zip --out out"))
        check_verdicts(desk, size)
    first, again = runs
    return [
        f"{first.seconds:.1f} s",
        f"{1000 * first.seconds / size:.1f} ms",
        f"{first.peak_mib:.0f} MiB",
        f"{again.seconds:.1f} s, {again.peak_mib:.0f} MiB",
    ]


SECTION = Section(
    "grade-scale",
    "Large classes under `grade`",
    ["Work", "Time", "For each", "Peak memory", "Run again, unchanged"],
    {f"`grade` of {size:,}": partial(large_class, size) for size in (1000, 10000)},
    is_slow=True,
)
