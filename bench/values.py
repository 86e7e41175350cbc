#!/usr/bin/env python3
"""Measures what a driver spends on passing a million pairs, beside its language's own JSON reader.

Both sides are the CPU time and peak memory of one process that reads the pairs and counts them.
The harness leaves a driver's time out of its report, so the function reads its own process's.
"""

from __future__ import annotations

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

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


def output(command: list[str], folder: Path) -> str:
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if not ran.stdout:
        sys.exit(f"{' '.join(command)} printed nothing: {ran.stderr}")
    return ran.stdout


def row(
    harness: Path, language: Language, folder: Path, pairs: int, rounds: int
) -> str:
    (folder / language.file).write_text(language.function)
    (folder / f"own_{language.file}").write_text(language.function + language.by_hand)
    test = [str(harness), "test", str(folder), language.file, "--format", "json"]
    ours, theirs = [], []
    for _ in range(rounds):
        details = json.loads(output(test, folder))["cases"][0]["details"]
        got = next(line for line in details.splitlines() if line.startswith("got"))
        ours.append([int(word) for word in got.split('"')[1].split()])
        own = output([language.program, f"own_{language.file}"], folder)
        theirs.append([int(word) for word in own.split()])
    if any(run[0] != pairs for run in ours + theirs):
        sys.exit(f"{language.name} did not get all {pairs} pairs")
    (_, our_ms, our_kib), (_, own_ms, own_kib) = (
        [statistics.median(column) for column in zip(*runs)] for runs in (ours, theirs)
    )
    return (
        f"| {language.name} | {our_ms:.0f} ms, {our_kib / 1024:.0f} MiB "
        f"| {own_ms:.0f} ms, {own_kib / 1024:.0f} MiB | {our_ms / own_ms:.2f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("harness", type=Path, help="the binary")
    parser.add_argument("--pairs", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    numbers = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "pairs")
        folder.mkdir()
        (folder / "exercise.toml").write_text(SPEC)
        # Write in pieces to keep this process small: a child's peak memory starts at its parent's.
        with (folder / "pairs.json").open("w") as file:
            for index in range(args.pairs):
                a, b = numbers.randrange(10**6), numbers.randrange(10**6)
                file.write(f"{',' if index else '[['}[{a},{b}]")
            file.write("]]")
        print("| Language | Driver | Its own JSON reader | Ratio of CPU time |")
        print("|---|---|---|---|")
        for language in LANGUAGES:
            line = row(
                args.harness.resolve(), language, folder, args.pairs, args.rounds
            )
            print(line, flush=True)


if __name__ == "__main__":
    main()
