"""Measures what a driver spends on passing a million pairs, beside its language's own JSON reader.

Both sides are the CPU time and peak memory of one process that reads the pairs and counts them.
The harness leaves a driver's time out of its report, so the function reads its own process's.
"""

from __future__ import annotations

import json
import os
import random
import statistics
from functools import partial
from typing import NamedTuple

from contestants import Desk, Room
from processes import BrokenRun
from timing import Row, Section, measure

PAIRS = 1_000_000
SPEC = """format = 1
title = "Pairs"

[function]
name = "count"
params = [{ name = "pairs", type = "list<list<int>>" }]
returns = "string"

[limits]
cpu_seconds = 20
memory_mib = 2048

[[case]]
stdin_file = "pairs.json"
expect = "never right, so that the answer is shown"
"""


class Language(NamedTuple):
    name: str
    program: str
    file: str
    # This code defines count(pairs), which returns "PAIRS CPU_MS PEAK_KIB".
    function: str
    # This code prints what count() returns for the arguments in pairs.json.
    by_hand: str


LANGUAGES = [
    Language(
        "Python",
        "python3",
        "count.py",
        "import resource, time\n"
        "def count(pairs):\n"
        "    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss\n"
        '    return f"{len(pairs)} {time.process_time() * 1000:.0f} {peak}"\n',
        'import json\nprint(count(*json.load(open("pairs.json"))))\n',
    ),
    Language(
        "JavaScript",
        "node",
        "count.js",
        "function count(pairs) {\n"
        "  const used = process.resourceUsage();\n"
        "  const ms = Math.round((used.userCPUTime + used.systemCPUTime) / 1000);\n"
        "  return `${pairs.length} ${ms} ${used.maxRSS}`;\n"
        "}\n",
        'console.log(count(...JSON.parse(require("fs").readFileSync("pairs.json", "utf8"))));\n',
    ),
]


def write_pairs(desk: Desk) -> None:
    numbers = random.Random(1)
    with (desk.folder / "pairs.json").open("w") as file:
        for index in range(PAIRS):
            a, b = numbers.randrange(10**6), numbers.randrange(10**6)
            file.write(f"{',' if index else '[['}[{a},{b}]")
        file.write("]]")


def medians(answers: list[str]) -> tuple[float, float]:
    """Gives the milliseconds and the MiB that these answers of count() report."""
    pairs, ms, kib = zip(*(map(int, answer.split()) for answer in answers))
    if set(pairs) != {PAIRS}:
        raise BrokenRun(f"the function got {pairs} pairs")
    return statistics.median(ms), statistics.median(kib) / 1024


def pass_pairs(language: Language, room: Room) -> list[str]:
    desk = Desk.empty(room)
    write_pairs(desk)
    desk.write("pairs/exercise.toml", SPEC)
    os.link(desk.folder / "pairs.json", desk.folder / "pairs/pairs.json")
    desk.write(language.file, language.function)
    desk.write(f"own_{language.file}", language.function + language.by_hand)
    ours: list[str] = []
    theirs: list[str] = []

    def through_driver() -> None:
        line = f"test ./pairs {language.file} --format json"
        report = desk.command(line, passes=False, shows="wrong-answer")
        details = json.loads(report)["cases"][0]["details"]
        got = next(line for line in details.splitlines() if line.startswith("got"))
        ours.append(got.split('"')[1])

    def by_hand() -> None:
        # A child's peak memory starts at its parent's, so a small shell must stay in between.
        theirs.append(desk.shell(f"{language.program} own_{language.file}; exit"))

    measure(Row({"harness": [through_driver], "by hand": [by_hand]}, warm_ups=0), room)
    (our_ms, our_mib), (own_ms, own_mib) = medians(ours), medians(theirs)
    return [
        f"{our_ms:.0f} ms, {our_mib:.0f} MiB",
        f"{own_ms:.0f} ms, {own_mib:.0f} MiB",
        f"{our_ms / own_ms:.2f}",
    ]


SECTION = Section(
    "values",
    "Passing values",
    ["Work", "Our driver", "JSON reader", "Ratio of CPU time"],
    {f"A million pairs, {each.name}": partial(pass_pairs, each) for each in LANGUAGES},
)
