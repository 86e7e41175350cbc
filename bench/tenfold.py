"""Times each feature at its usual size and at ten times that. A ratio up to 10 is linear."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Callable

import commands
import kinds
import marking
import similarity
from contestants import Desk, Language, Room
from rows import CLASS_SIZE
from timing import Row, Section, measure, ratio, spread

PROJECT_SPEC = """format = 1
title = "A project"
hand_in = ["src/**"]
support = ["report.sh"]

[project]
tools = ["sh"]

[[tests]]
command = "sh report.sh"
"""


def project(tests: int, files: int, report: str, room: Room) -> Row:
    """Makes a project whose command only copies out a report, so that the time is the harness's."""
    desk = Desk(room, Language("work/src/main.sh", "#", [], []), "true", [])
    if report == "tap":
        lines = "".join(f"ok {n + 1} - test {n}\n" for n in range(tests))
        script = f"cat <<END\n1..{tests}\n{lines}END\n"
    else:
        lines = "".join(
            f'<testcase classname="a" name="test {n}"/>\n' for n in range(tests)
        )
        script = f"cat > {report} <<END\n<testsuite>\n{lines}</testsuite>\nEND\n"
    desk.write("exercises/bench/exercise.toml", f'{PROJECT_SPEC}report = "{report}"\n')
    desk.write("exercises/bench/report.sh", script)
    for folder in ("work", "reference/bench"):
        for n in range(files - 1):
            desk.write(f"{folder}/src/part{n // 10}/file{n}.sh", f"echo {n}\n" * 100)
    desk.write("reference/bench/src/main.sh", desk.source)
    desk.command("verify bench --update")
    ours = partial(desk.command, "test bench work", shows=f"{tests} of {tests} passed")
    return Row({"harness": [ours]}, [desk.edit])


def tap_report(tests: int, room: Room) -> Row:
    return project(tests, 1, "tap", room)


def xml_report(tests: int, room: Room) -> Row:
    return project(tests, 1, "report.xml", room)


def project_files(files: int, room: Room) -> Row:
    return project(10, files, "tap", room)


def marks(count: int, room: Room) -> Row:
    """Grades a class again, in which each student has a rubric mark and many comments."""
    return marking.regrade(CLASS_SIZE, count // CLASS_SIZE - 1, room)


def ruled_lines(lines: int, room: Room) -> Row:
    return kinds.rules(lines, False, room)


def at_both_sizes(
    set_up: Callable[[int, Room], Row], size: int, room: Room
) -> list[str]:
    seconds = []
    for each in (size, 10 * size):
        row = set_up(each, room)
        alone = replace(row, contestants={"harness": row.contestants["harness"]})
        seconds.append(measure(alone, room)["harness"])
    usual, large = seconds
    return [f"{size:,}", spread(usual), spread(large), ratio(large, usual)]


SECTION = Section(
    "growth",
    "Growth",
    ["What grows", "Usual size", "Time", "At ten times the size", "Ratio"],
    {
        "Tests in a project's TAP report": partial(at_both_sizes, tap_report, 200),
        "Tests in a project's XML report": partial(at_both_sizes, xml_report, 200),
        "Files in a project": partial(at_both_sizes, project_files, 100),
        "Cells in a notebook": partial(at_both_sizes, kinds.notebook, 100),
        "Wrong versions under a student's tests": partial(
            at_both_sizes, kinds.student_tests, 5
        ),
        "Tests in an imported repository": partial(
            at_both_sizes, commands.import_repository, 50
        ),
        f"Marks in a class of {CLASS_SIZE}": partial(at_both_sizes, marks, 400),
        "Source lines that break rules": partial(at_both_sizes, ruled_lines, 500),
        "Students in `similar`": partial(at_both_sizes, similarity.search, 100),
    },
)
