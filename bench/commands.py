"""The rows for each command other than `test`, `grade` and `mark`."""

from __future__ import annotations

import json
import re
import shlex
import shutil
from functools import partial
from typing import Callable, Iterator

import scale
import similarity
from contestants import LANGUAGES, Desk, Room
from processes import BrokenRun
from rows import CLASS_SIZE, ECHO, PROJECT, placing, reference
from timing import Row, Step, comparison

EXERCISE = "n-queens-place"
GIVEN = shlex.quote(str(PROJECT / "exercises" / EXERCISE))
SOLVED = shlex.quote(str(PROJECT / "reference" / EXERCISE / "queens.py"))
STARTER = shlex.quote(str(PROJECT / "exercises/eight-queens/starter/queens.cpp"))
BOARD = "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n"
VERSIONS = "gcc --version && g++ --version && javac -version && python3 -V && go version && rustc -V && node -v"
STRESS_LOOP = """for ((run = 0; run < RUNS; run++)); do
  echo $RANDOM > in && ./a < in > mine && ./right < in > theirs && diff mine theirs || exit
done"""
# Each line has a command, a text that it must show, and the plain way if there is an honest one.
QUICK_COMMANDS = [
    ("--help", "Usage", ""),
    ("list", EXERCISE, f"ls {GIVEN}/.."),
    (f"show {EXERCISE}", "queens", f"cat {GIVEN}/statement.md"),
    (f"hint {EXERCISE}", "boards", ""),
    (f"solution {EXERCISE} --lang python --spoil", "def ", f"cat {SOLVED}"),
    ("start new --lang python", "new", ""),
    ("setup eight-queens --lang cpp --dir new", "queens.cpp", f"cp {STARTER} ."),
    (f"check {EXERCISE} board --input 4", "SUCCESS", "diff board right-board"),
    (f"trace {EXERCISE} --input 8 --format text", "row", ""),
    ("new fresh --function 'twice(n: int) -> int'", "exercise.toml", ""),
    (f"pack {EXERCISE} --out new", "12 cases", f"cp -r {GIVEN} new"),
    ("schema", "properties", ""),
    ("completions bash", "complete", ""),
]


def quick(line: str, shows: str, plain: str, room: Room) -> Row:
    desk = Desk.empty(room)
    for name in ("board", "right-board"):
        desk.write(name, BOARD)
    contestants: dict[str, list[Step]] = {
        "harness": [partial(desk.command, line, shows=shows)]
    }
    if plain:
        words = shlex.split(plain)
        contestants[words[0]] = [partial(desk.call, *words)]
    return Row(
        contestants, [partial(desk.remove, "new", "exercises/fresh", "reference/fresh")]
    )


def next_exercise(room: Room) -> Row:
    desk = Desk.empty(room)
    desk.folder = room.scratch / "practice"

    def start() -> None:
        shutil.rmtree(desk.folder, ignore_errors=True)
        desk.folder.mkdir()
        desk.command("start . --lang python")

    return Row(
        {"harness": [partial(desk.command, "next", shows="greeting.py")]}, [start]
    )


def doctor(room: Room) -> Row:
    desk = Desk.empty(room)
    contestants: dict[str, list[Step]] = {
        "harness": [partial(desk.command, "doctor", shows="Python")],
        "each tool's version": [partial(desk.shell, VERSIONS)],
    }
    return Row(contestants)


def run(language: str, room: Room) -> Row:
    desk = placing(room, language)
    ours = f"run {EXERCISE} {desk.language.file} --input 4"
    plain = f"{shlex.join(desk.language.run)} <<< 4"
    contestants: dict[str, list[Step]] = {
        "harness": [partial(desk.command, ours, shows="0 0 0 1")],
        "by hand": [desk.build, partial(desk.shell, plain, shows="0 0 0 1")],
    }
    return Row(contestants, [desk.edit])


def debug(room: Room) -> Row:
    """Stops in main, and then runs to the end."""
    desk = placing(room, "C")
    desk.write("in", "4\n")
    harness = shlex.quote(str(desk.harness))
    ours = f"{harness} debug {EXERCISE} queens.c --input 4 --with gdb <<< continue"
    plain = "gcc -g queens.c -o a && gdb -q -ex 'start < in' ./a <<< continue"
    contestants: dict[str, list[Step]] = {
        "harness": [partial(desk.shell, ours, shows=BOARD)],
        "by hand": [partial(desk.shell, plain, shows=BOARD)],
    }
    return Row(contestants, [desk.edit])


def stress(room: Room) -> Row:
    desk = Desk(room, LANGUAGES["C"], ECHO, [("1\n", "1\n")])
    bounds = (
        '[program]\nparams = [{ name = "n", type = "int", min = 0, max = 32767 }]\n'
    )
    desk.set_spec(bounds + desk.case_tables)
    desk.write("reference/bench/queens.c", ECHO)
    desk.call("gcc", "-O2", "reference/bench/queens.c", "-o", "right")
    ours = partial(desk.command, "stress bench queens.c --seed 1", shows="all passed")
    # The harness may try fewer inputs than its limit, and the loop must try as many as it does.
    tried = re.search(r"Trying (\d+) inputs", ours())
    if not tried:
        raise BrokenRun("`stress` did not say how many inputs it tried")
    loop = partial(desk.shell, STRESS_LOOP.replace("RUNS", tried[1]))
    return Row({"harness": [ours], "shell loop": [desk.build, loop]}, [desk.edit])


def growth(room: Room) -> Row:
    desk = Desk(room, LANGUAGES["Python"], reference("maximum-subarray", "Python"), [])
    ours = partial(desk.test, "--growth", exercise="maximum-subarray")
    return Row({"harness": [ours]}, [desk.edit], warm_ups=0)


def verify(flags: str, room: Room) -> Row:
    """Verifies an exercise with a Python reference, after an edit of that reference."""
    desk = placing(room, "Python")
    desk.set_spec('languages = ["python"]\n' + desk.case_tables)

    def edit() -> None:
        desk.write("reference/bench/queens.py", desk.edited())

    contestants: dict[str, list[Step]] = {
        "harness": [partial(desk.command, f"verify bench {flags}")]
    }
    if not flags:
        contestants["by hand"] = [desk.checked_loop]
    return Row(contestants, [edit], warm_ups=0 if flags else 1)


def import_repository(tests: int, room: Room) -> Row:
    desk = Desk.empty(room)
    listed = [
        {
            "name": f"doubles {n}",
            "run": "python3 double.py",
            "input": f"{n}",
            "output": f"{2 * n}",
            "comparison": "exact",
            "timeout": 1,
            "points": 1,
        }
        for n in range(tests)
    ]
    desk.write(
        "template/.github/classroom/autograding.json", json.dumps({"tests": listed})
    )
    desk.write("template/double.py", "print(0)\n")
    ours = partial(
        desk.command, "import template --id imported", shows="exercises/imported"
    )
    return Row({"harness": [ours]}, [partial(desk.remove, "exercises/imported")])


def pack_autograder(room: Room) -> Row:
    desk = Desk.empty(room)
    plain = f"zip -qr new/a.zip {shlex.quote(str(desk.harness))} {GIVEN}"
    contestants: dict[str, list[Step]] = {
        "harness": [
            partial(desk.command, f"pack {EXERCISE} --gradescope --out new/a.zip")
        ],
        "zip": [partial(desk.call, *shlex.split(plain))],
    }
    return Row(
        contestants, [partial(desk.shell, "rm -rf new && mkdir new")], warm_ups=0
    )


def merge(room: Room) -> Row:
    desk = Desk.empty(room)
    scale.write_class(desk.folder / "class.zip", CLASS_SIZE)
    for shard in (1, 2):
        desk.command(
            f"grade {scale.EXERCISE} class.zip --shard {shard}/2 --out part{shard}"
        )
    return Row(
        {"harness": [partial(desk.command, "merge part1 part2 --out out")]},
        [partial(desk.remove, "out")],
        after_harness=[partial(scale.check_verdicts, desk, CLASS_SIZE)],
    )


def rows() -> Iterator[tuple[str, Callable[[Room], Row]]]:
    for line, shows, plain in QUICK_COMMANDS:
        yield f"`{line.split()[0]}`", partial(quick, line, shows, plain)
    yield "`next`", next_exercise
    yield "`doctor`", doctor
    for language in ["C", "Python"]:
        yield f"`run`, edited {language}", partial(run, language)
    yield "`debug`, edited C", debug
    yield "`stress`, edited C", stress
    yield "`test --growth`, Python", growth
    yield "`verify`, Python", partial(verify, "")
    yield "`verify --mutate`, Python", partial(verify, "--mutate")
    yield "`import` of 20 tests", partial(import_repository, 20)
    yield "`pack --gradescope`", pack_autograder
    yield f"`merge` of {CLASS_SIZE}", merge
    yield f"`similar` of {CLASS_SIZE}", partial(similarity.search, CLASS_SIZE)


SECTION = comparison("commands", "Other commands", rows())
