#!/usr/bin/env python3
"""Times the harness beside the plain way to do the same, and prints Markdown tables."""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Sequence

import classes
import commands
import failures
import first_runs
import interfaces
import kinds
import large_inputs
import marking
import rows
import scale
import similarity
import tenfold
import values
from contestants import Room, Settings
from processes import BrokenRun, adopt_orphans, wait_for_orphans
from timing import Section

SECTIONS = [
    rows.PROGRAMS,
    first_runs.SECTION,
    failures.SECTION,
    rows.FUNCTIONS,
    rows.UNIT_TESTS,
    rows.PROJECTS,
    kinds.SECTION,
    large_inputs.SECTION,
    commands.SECTION,
    interfaces.SECTION,
    classes.SECTION,
    marking.REGRADING,
    tenfold.SECTION,
    values.SECTION,
    marking.PAGE,
    rows.PEERS,
    scale.SECTION,
    similarity.SECTION,
]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("harness", type=Path, help="a release build of the harness")
    add("--rounds", type=int, default=7, help="measurements of each contestant")
    add("--slow-rounds", type=int, default=1, help="the most for the slowest rows")
    add("--warm-ups", type=int, help="uncounted rounds, in each row that has any")
    add("--only", action="append", help="a section's name, or a part of rows' names")
    add("--skip", action="append", default=[], help="leave out such a section or rows")
    add("--slow", action="store_true", help="include slow sections that are not named")
    add("--list", action="store_true", help="print the chosen rows' names, and stop")
    add("--cpu", action="store_true", help="count CPU time, for a busy machine")
    add("--no-peers", action="store_true", help="leave out bt, oj and check50")
    add("--peers", type=Path, help="keep the peers' environment in this folder")
    options = parser.parse_args()
    if min(options.rounds, options.slow_rounds) < 1 or (options.warm_ups or 0) < 0:
        parser.error("give at least 1 round, and at least 0 warm-ups")
    return options


def is_named(section: Section, work: str, text: str) -> bool:
    if any(text == other.name for other in SECTIONS):
        return text == section.name
    return text in work


def chosen_rows(section: Section, options: argparse.Namespace) -> list[str]:
    only = options.only or [""]
    if section.is_slow and not options.slow and section.name not in only:
        return []
    return [
        work
        for work in section.rows
        if any(is_named(section, work, text) for text in only)
        and not any(is_named(section, work, text) for text in options.skip)
    ]


def print_line(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_table(section: Section, works: list[str], settings: Settings) -> list[str]:
    """Measures and prints these rows, and returns the names of those that broke."""
    print(f"## {section.title}\n")
    print_line(section.columns)
    print("|---" * len(section.columns) + "|")
    broken = []
    for work in works:
        # Each row's caches are deleted with it, since precompiled headers would fill a disk.
        with tempfile.TemporaryDirectory() as scratch:
            try:
                print_line([work, *section.rows[work](Room(Path(scratch), settings))])
            except BrokenRun as fault:
                print(f"{work}: {fault}", file=sys.stderr)
                broken.append(work)
            wait_for_orphans()
    print()
    return broken


def main() -> None:
    options = parse_options()
    every = ((section, chosen_rows(section, options)) for section in SECTIONS)
    chosen = [(section, works) for section, works in every if works]
    if not chosen:
        raise SystemExit("nothing has such a name; --list --slow prints them all")
    if options.list:
        for section, works in chosen:
            heading = f"{section.name}{' (slow)' * section.is_slow}: {section.title}"
            print(heading, *works, sep="\n  ")
        return
    adopt_orphans()
    broken = []
    with tempfile.TemporaryDirectory() as pythons:
        settings = Settings(
            harness=options.harness.resolve(),
            pythons=Path(pythons),
            peers=(options.peers or Path(pythons, "peers")).resolve(),
            has_peers=not options.no_peers,
            rounds=options.rounds,
            slow_rounds=min(options.rounds, options.slow_rounds),
            warm_ups=options.warm_ups,
            counts_cpu=options.cpu,
        )
        for section, works in chosen:
            broken += print_table(section, works, settings)
    if broken:
        raise SystemExit(f"these rows broke, and have no time: {'; '.join(broken)}")


if __name__ == "__main__":
    main()
