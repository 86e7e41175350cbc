"""Times the contestants of a row in turn, and words the cells of its table."""

from __future__ import annotations

import statistics
import time
from dataclasses import dataclass
from functools import partial
from typing import Callable, Iterable, Sequence

from contestants import Room
from peers import PEER_NAMES
from processes import cpu_time, wait_for_orphans

Step = Callable[[], object]


@dataclass
class Row:
    # The steps to time for each contestant. The harness is first, and its baseline second.
    contestants: dict[str, list[Step]]
    # These steps run before each measurement, and are not timed.
    prepare: Sequence[Step] = ()
    # These untimed steps run only before the harness is measured, and only after it.
    prepare_harness: Sequence[Step] = ()
    after_harness: Sequence[Step] = ()
    # The first rounds are not counted, since they precompile headers and make the JVM's archive.
    warm_ups: int = 1
    # If this is False, what the untimed steps left running goes on during the measurement.
    waits_before_timing: bool = True
    # The slowest rows get few rounds.
    is_slow: bool = False
    per: int = 1


@dataclass(frozen=True)
class Section:
    # `--only` picks the section by this word.
    name: str
    title: str
    columns: Sequence[str]
    # Each row's name, and the function that measures it and gives its other cells.
    rows: dict[str, Callable[[Room], Sequence[str]]]
    # A slow section runs only if it is asked for.
    is_slow: bool = False


def measure_once(row: Row, name: str, clock: Callable[[], float]) -> float:
    is_harness = name == "harness"
    for step in [*row.prepare, *(row.prepare_harness if is_harness else ())]:
        step()
        if row.waits_before_timing:
            wait_for_orphans()
    start = clock()
    for step in row.contestants[name]:
        step()
    # Orphans are reaped only after this, so the CPU clock leaves out their time too.
    seconds = clock() - start
    for step in row.after_harness if is_harness else ():
        step()
    wait_for_orphans()
    return seconds / row.per


def measure(row: Row, room: Room) -> dict[str, list[float]]:
    """Gives each contestant's seconds in each round that counts."""
    settings = room.settings
    names = [n for n in row.contestants if settings.has_peers or n not in PEER_NAMES]
    if any(name in PEER_NAMES for name in names):
        room.install_peers()
    rounds = settings.slow_rounds if row.is_slow else settings.rounds
    # A row with no warm-up measures a cold start, which no option may change.
    warm_ups = row.warm_ups
    if warm_ups and settings.warm_ups is not None:
        warm_ups = settings.warm_ups
    clock = cpu_time if settings.counts_cpu else time.perf_counter
    seconds: dict[str, list[float]] = {name: [] for name in names}
    wait_for_orphans()
    for _ in range(warm_ups + rounds):
        for name in names:
            seconds[name].append(measure_once(row, name, clock))
    return {name: times[warm_ups:] for name, times in seconds.items()}


def spread(times: list[float]) -> str:
    median = statistics.median(times)
    scale, unit = (1, "s") if median >= 1 else (1000, "ms")
    low, middle, high = (
        f"{value * scale:.3g}" if value * scale < 100 else f"{value * scale:.0f}"
        for value in (min(times), median, max(times))
    )
    return f"{middle} {unit} ({low}–{high})"


def ratio(ours: list[float], theirs: list[float]) -> str:
    return f"{statistics.median(ours) / statistics.median(theirs):.2f}"


def compare(set_up: Callable[[Room], Row], room: Room) -> list[str]:
    seconds = measure(set_up(room), room)
    ours = seconds.pop("harness")
    if not seconds:
        return [spread(ours), "", "", ""]
    against, *others = (f"{name} {spread(times)}" for name, times in seconds.items())
    baseline = next(iter(seconds.values()))
    return [spread(ours), against, ratio(ours, baseline), "; ".join(others)]


def comparison(
    name: str,
    title: str,
    rows: Iterable[tuple[str, Callable[[Room], Row]]],
    is_slow: bool = False,
) -> Section:
    """Makes a section in which each row sets the harness beside other ways to do its work."""
    columns = ["Work", "harness", "Against", "Ratio", "Others"]
    return Section(
        name,
        title,
        columns,
        {work: partial(compare, set_up) for work, set_up in rows},
        is_slow,
    )
