#!/usr/bin/env python3
"""Times the harness beside the bare tools and its peers, interleaved, and prints a Markdown table."""

from __future__ import annotations

import argparse
import resource
import statistics
import tempfile
import time
from pathlib import Path
from typing import Callable

from contestants import PEER_NAMES, Room
from rows import Row, rows


def cpu_time() -> float:
    """Gives the user and system time of every descendant that has been waited for."""
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def measure(
    row: Row, rounds: int, clock: Callable[[], float]
) -> dict[str, list[float]]:
    seconds: dict[str, list[float]] = {name: [] for name in row.contestants}
    for _ in range(row.warm_ups + rounds):
        for name, steps in row.contestants.items():
            for step in [*row.prepare, *row.prepare_harness * (name == "harness")]:
                step()
            start = clock()
            for step in steps:
                step()
            seconds[name].append((clock() - start) / row.per)
    return {name: times[row.warm_ups :] for name, times in seconds.items()}


def spread(times: list[float]) -> str:
    median = statistics.median(times)
    scale, unit = (1, "s") if median >= 1 else (1000, "ms")
    low, middle, high = (
        f"{value * scale:.3g}" if value * scale < 100 else f"{value * scale:.0f}"
        for value in (min(times), median, max(times))
    )
    return f"{middle} {unit} ({low}–{high})"


def table_line(work: str, seconds: dict[str, list[float]]) -> str:
    ours = seconds.pop("harness")
    others = [f"{name} {spread(times)}" for name, times in seconds.items()]
    against, ratio = "", ""
    for theirs in list(seconds.values())[:1]:
        against = others.pop(0)
        ratio = f"{statistics.median(ours) / statistics.median(theirs):.2f}"
    return f"| {work} | {spread(ours)} | {against} | {ratio} | {'; '.join(others)} |"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("harness", type=Path, help="a release build of the harness")
    add("--rounds", type=int, default=7, help="measurements of each contestant")
    add("--slow-rounds", type=int, default=3, help="the same, for the slowest rows")
    add("--only", action="append", help="measure only rows whose name holds this")
    add("--skip", action="append", default=[], help="leave out such rows")
    add("--list", action="store_true", help="print the chosen rows' names, and stop")
    add("--cpu", action="store_true", help="count CPU time, for a busy machine")
    add("--no-peers", action="store_true", help="leave out bt, oj and check50")
    add("--peers", type=Path, help="keep the peers' environment in this folder")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    chosen = {
        work: set_up
        for work, set_up in rows()
        if any(part in work for part in options.only or [""])
        and not any(part in work for part in options.skip)
    }
    if not chosen:
        raise SystemExit("no row has such a name; --list alone prints them all")
    if options.list:
        print(*chosen, sep="\n")
        return
    with tempfile.TemporaryDirectory() as scratch:
        peers = (options.peers or Path(scratch, "peers")).resolve()
        room = Room(Path(scratch), options.harness.resolve(), peers)
        print("| Work | harness | Against | Ratio | Peers |\n|---|---|---|---|---|")
        for work, set_up in chosen.items():
            row = set_up(room)
            for name in PEER_NAMES if options.no_peers else []:
                row.contestants.pop(name, None)
            if any(name in PEER_NAMES for name in row.contestants):
                room.install_peers()
            rounds = options.slow_rounds if row.is_slow else options.rounds
            clock = cpu_time if options.cpu else time.perf_counter
            print(table_line(work, measure(row, rounds, clock)), flush=True)


if __name__ == "__main__":
    main()
