"""Times `grade` from an empty cache, beside a shell loop that keeps two cores busy."""

from __future__ import annotations

import shlex
import shutil
from functools import partial

import frameworks
import projects
from contestants import CHECKED_LOOP, Desk, Room
from failures import with_wrong_answer
from processes import BrokenRun
from rows import CLASS_SIZE, placing
from scale import check_verdicts, has_mistake
from timing import Row, Step, comparison

# mark.sh tests the submission in the working folder, and the loop prints a word for each.
LOOP = (
    "ls -d class/* | xargs -P2 -n1 sh -c "
    "'cd $0 && bash ../../mark.sh > log 2>&1 && echo passed || echo failed'"
)


def graded(
    desk: Desk, right: dict[str, str], wrong: dict[str, str], marking: str
) -> Row:
    """Makes the row for a class that hands in these files. `marking` tests one student by hand."""
    desk.write("mark.sh", marking)

    def hand_in() -> None:
        desk.remove("class", "out")
        for student in range(CLASS_SIZE):
            for name, text in (wrong if has_mistake(student) else right).items():
                signed = f"{text}\n{desk.language.comment} by student {student}\n"
                desk.write(f"class/student{student}/{name}", signed)

    def by_hand() -> None:
        words = sorted(desk.shell(LOOP).split())
        wanted = ("failed" if has_mistake(n) else "passed" for n in range(CLASS_SIZE))
        if words != sorted(wanted):
            raise BrokenRun(f"the shell loop passed {words.count('passed')} students")

    contestants: dict[str, list[Step]] = {
        "harness": [partial(desk.command, "grade bench class --out out")],
        "shell loop": [by_hand],
    }
    check = partial(check_verdicts, desk, CLASS_SIZE)
    return Row(
        contestants, [hand_in], [desk.empty_caches], [check], warm_ups=0, is_slow=True
    )


def unit_tests(name: str, room: Room) -> Row:
    framework = frameworks.FRAMEWORKS[name]
    desk, _ = frameworks.lay_out(room, name, 20, True)
    wrong = frameworks.SOLUTIONS[framework.language].replace("FACTOR", "3")
    commands = [["cp", f"../../{framework.file}", "."], framework.build, framework.run]
    marking = " && ".join(shlex.join(command) for command in commands if command)
    file = desk.language.file
    return graded(desk, {file: desk.source}, {file: wrong}, marking)


def python_programs(room: Room) -> Row:
    desk = placing(room, "Python")
    file = desk.language.file
    marking = f"set -- python3 {file}\n" + CHECKED_LOOP.replace("data/", "../../data/")
    return graded(
        desk, {file: desk.source}, {file: with_wrong_answer(desk.source)}, marking
    )


def make_projects(room: Room) -> Row:
    course = projects.Course(room, "Make")
    given = projects.COURSES / "make"
    right, wrong = (
        {
            f"src/{file.name}": file.read_text()
            for file in (given / "class" / kind / "src").iterdir()
        }
        for kind in ("right", "wrong")
    )
    shutil.copytree(given / "exercise", course.desk.folder / "given")
    marking = f"cp -r ../../given/* . && ({course.project.commands}) > tap && ! grep 'not ok' tap"
    return graded(course.desk, right, wrong, marking)


SECTION = comparison(
    "classes",
    "Classes",
    [
        (f"{CLASS_SIZE} submissions, pytest", partial(unit_tests, "pytest")),
        (f"{CLASS_SIZE} submissions, JUnit 5", partial(unit_tests, "JUnit 5")),
        (f"{CLASS_SIZE} submissions, Python programs", python_programs),
        (f"{CLASS_SIZE} submissions, Make projects", make_projects),
    ],
)
