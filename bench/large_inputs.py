"""The rows for inputs that are far larger than a course's usual ones."""

from __future__ import annotations

import shutil
from functools import partial

import kinds
from contestants import LANGUAGES, Desk, Room
from rows import unit_tests
from timing import Row, Step, comparison

# A line has ten bytes, so these make 20 MB.
LINES = 2_000_000
# This program copies its input, but prints 0 in place of the number SPOILED.
COPIER = """#include <stdio.h>
int main(void) {
    int n;
    while (scanf("%d", &n) == 1) printf("%d\\n", n == SPOILED ? 0 : n);
}
"""
FIRST_NUMBER = 100_000_000
SPEC = """[limits]
cpu_seconds = 10
output_mib = 32
[[case]]
stdin_file = "big.in"
expect_file = "big.ans"
"""


def large_case(passes: bool, room: Room) -> Row:
    spoiled = -1 if passes else FIRST_NUMBER + LINES - 10
    desk = Desk(room, LANGUAGES["C"], COPIER.replace("SPOILED", str(spoiled)), [])
    desk.set_spec(SPEC)
    exercise = desk.folder / "exercises/bench"
    with (exercise / "big.in").open("w") as file:
        file.writelines(f"{FIRST_NUMBER + n}\n" for n in range(LINES))
    shutil.copy(exercise / "big.in", exercise / "big.ans")
    tool, shows = ("cmp", "") if passes else ("diff", str(spoiled))
    line = f"./a < exercises/bench/big.in | {tool} - exercises/bench/big.ans"
    contestants: dict[str, list[Step]] = {
        "harness": [partial(desk.command, "test bench queens.c", passes, shows)],
        f"run and {tool}": [partial(desk.shell, line, passes, shows)],
    }
    # The solution is not edited, so that the row times the data and not the compiler.
    desk.build()
    return Row(contestants)


def many_tests(name: str, room: Room) -> Row:
    row = unit_tests(name, 2000, True, room)
    row.warm_ups = 1
    row.is_slow = name == "pytest"
    return row


SECTION = comparison(
    "large-inputs",
    "Large inputs",
    [
        ("20 MB in and out, passing", partial(large_case, True)),
        ("20 MB in and out, wrong near the end", partial(large_case, False)),
        ("2,000 tests in a file, pytest", partial(many_tests, "pytest")),
        ("2,000 tests in a file, unittest", partial(many_tests, "unittest")),
        ("5,000 lines that break three rules", partial(kinds.rules, 5000, False)),
    ],
)
