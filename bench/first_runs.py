"""The rows for the first runs on a machine, which start from an empty cache."""

from __future__ import annotations

from functools import partial
from typing import Callable, Iterator

import frameworks
from contestants import Room
from rows import BITS, counting_function, counting_program, placing
from timing import Row, Step, comparison


def early_run(language: str, earlier_runs: int, room: Room, waits: bool = True) -> Row:
    desk = placing(room, language, BITS if language == "C++" else "")
    contestants: dict[str, list[Step]] = {
        "harness": [desk.test],
        "by hand": [desk.build, desk.shell_loop],
    }
    history: list[Step] = [desk.test, desk.edit]
    return Row(
        contestants,
        [desk.edit],
        [desk.empty_caches, *history * earlier_runs],
        warm_ups=0,
        waits_before_timing=waits,
    )


def first_function(language: str, room: Room) -> Row:
    function, program = (
        counting_function(room, language),
        counting_program(room, language),
    )
    contestants: dict[str, list[Step]] = {
        "harness": [partial(function.test, exercise="n-queens-count")],
        "by hand": [program.build, program.shell_loop],
    }
    return Row(
        contestants, [function.edit, program.edit], [function.empty_caches], warm_ups=0
    )


def first_unit_tests(name: str, room: Room) -> Row:
    desk, by_hand = frameworks.lay_out(room, name, 20, True)
    # A student's handout has the list of tests, and no reference.
    desk.command("verify bench --update")
    desk.remove("reference")
    contestants: dict[str, list[Step]] = {
        "harness": [desk.test],
        "by hand": [partial(frameworks.build_once, desk, name), by_hand],
    }
    forget = partial(desk.remove, "__pycache__", ".pytest_cache")
    return Row(
        contestants,
        [desk.edit, forget],
        [desk.empty_caches],
        warm_ups=0,
        is_slow=desk.language.file.endswith(".cpp"),
    )


def rows() -> Iterator[tuple[str, Callable[[Room], Row]]]:
    names = {"C++": "C++, bits/stdc++.h"}
    for earlier, ordinal in enumerate(["First", "Second"]):
        for language in ["C++", "Java", "C", "Python", "Go", "Rust", "JavaScript"]:
            work = f"{ordinal} run ever, {names.get(language, language)}"
            yield work, partial(early_run, language, earlier)
    yield "Third run ever, Java", partial(early_run, "Java", 2)
    for language in ["C++", "Java"]:
        work = f"Second run, at once, {names.get(language, language)}"
        yield work, partial(early_run, language, 1, waits=False)
    for language in ["C", "C++", "Go", "Java", "Rust"]:
        yield f"First run of a function, {language}", partial(first_function, language)
    for name in frameworks.FRAMEWORKS:
        yield f"First run of 20 tests, {name}", partial(first_unit_tests, name)


SECTION = comparison("first-runs", "First runs", rows())
