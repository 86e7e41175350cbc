"""Times a failing run under a pseudo-terminal, to its first failure and to its exit.

The exercises are built in, so a failure gets all its advice. A moment on the screen has no CPU
time, so `--cpu` changes only the columns for the exit.
"""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import Callable, Sequence

from contestants import LANGUAGES, Desk, Room
from rows import reference
from timing import Row, Section, Step, measure, ratio, spread

PROGRAM, FUNCTION = "n-queens-place", "n-queens-count"
# A compiler's message names the variable that is not declared.
UNDECLARED = {
    "C++": "int broken = undeclared;",
    "Java": "class Broken { int n = undeclared; }",
}


def with_wrong_answer(source: str) -> str:
    """Leaves one diagonal unchecked, as students often do."""
    return re.sub(r"row ?\+ ?column", "column", source)


def with_crash(source: str) -> str:
    crash = "if (n == 4) *(volatile int *)nullptr = 1;"
    return source.replace("Lines lines(n);", f"{crash} Lines lines(n);")


def with_bad_index(source: str) -> str:
    """Finding the line of this mistake takes a second build."""
    return source.replace("queens[row] = column", "queens[row + 1] = column")


class Run:
    """A command on one version of the solution, and the seconds that each run took to tell."""

    def __init__(
        self, desk: Desk, command: Sequence[str | Path], *failure: str
    ) -> None:
        """`failure` has the texts that a failing run must show. The first stops the clock."""
        self.desk, self.command, self.failure = desk, command, failure
        self.seconds: list[float] = []

    def __call__(self) -> None:
        terminal = self.desk.terminal(*self.command)
        moments = [terminal.wait_for(text) for text in self.failure]
        moments.append(terminal.wait_for_exit(1 if self.failure else 0))
        self.seconds.append(moments[0])


def cells(
    desk: Desk, faulty: str, ours: Run, name: str, theirs: Run, room: Room
) -> list[str]:
    """Runs `ours` on the faulty source, and `theirs` on the desk's own."""

    def spoil() -> None:
        desk.write(desk.language.file, desk.edited().replace(desk.source, faulty))

    contestants: dict[str, list[Step]] = {"harness": [ours], name: [theirs]}
    exits = measure(Row(contestants, [desk.edit], [spoil]), room)
    rounds = len(exits["harness"])
    first, baseline = ours.seconds[-rounds:], theirs.seconds[-rounds:]
    return [
        spread(first),
        f"{name} {spread(baseline)}",
        ratio(first, baseline),
        spread(exits["harness"]),
        ratio(exits["harness"], exits[name]),
    ]


def failing_case(
    exercise: str, language: str, spoil: Callable[[str], str], verdict: str, room: Room
) -> list[str]:
    desk = Desk(room, LANGUAGES[language], reference(exercise, language), [])
    test = [str(desk.harness), "test", exercise, desk.language.file]
    failing, passing = Run(desk, test, "FAIL", verdict), Run(desk, test)
    return cells(desk, spoil(desk.source), failing, "passing", passing, room)


def compile_error(language: str, room: Room) -> list[str]:
    source = reference(PROGRAM, language) + UNDECLARED[language]
    desk = Desk(room, LANGUAGES[language], source, [])
    test = [str(desk.harness), "test", PROGRAM, desk.language.file]
    ours = Run(desk, test, "undeclared")
    compiler = Run(desk, desk.language.build, "undeclared")
    return cells(desk, source, ours, "the compiler", compiler, room)


def rows() -> dict[str, Callable[[Room], Sequence[str]]]:
    found: dict[str, Callable[[Room], Sequence[str]]] = {}
    for language in LANGUAGES:
        found[f"A wrong answer, {language}"] = partial(
            failing_case, PROGRAM, language, with_wrong_answer, "wrong answer"
        )
    found["A wrong answer, C++ function"] = partial(
        failing_case, FUNCTION, "C++", with_wrong_answer, "wrong answer"
    )
    found["A crash, C++"] = partial(
        failing_case, PROGRAM, "C++", with_crash, "runtime error"
    )
    found["An index outside a vector, C++"] = partial(
        failing_case, PROGRAM, "C++", with_bad_index, "runtime error"
    )
    for language in UNDECLARED:
        found[f"A compile error, {language}"] = partial(compile_error, language)
    return found


SECTION = Section(
    "failures",
    "Failing runs",
    ["Work", "To the first failure", "Against", "Ratio", "To exit", "Ratio at exit"],
    rows(),
)
