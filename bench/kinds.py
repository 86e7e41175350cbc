"""The rows for the other kinds of exercise. The solution is edited before each run."""

from __future__ import annotations

import json
import re
import shutil
import uuid
from dataclasses import replace
from functools import partial

from contestants import LANGUAGES, Desk, Room
from rows import PROJECT, TWICE, placing, reference
from timing import Row, Step, comparison

PYTHON = LANGUAGES["Python"]
DOUBLES = [(f"{n}\n", f"{2 * n}\n") for n in range(10)]
DOUBLER = "print(2 * int(input()))"
TWICE_SPEC = (
    '[function]\nname = "twice"\nparams = [{ name = "n", type = "int" }]\nreturns = "int"\n'
    + "".join(f"[[case]]\nargs = [{n}]\nexpect = {2 * n}\n" for n in range(10))
)
TWICE_CHECK = "assert all(twice(n) == 2 * n for n in range(10))\n"
TALLY = """class Tally:
    def __init__(self):
        self.total = 0

    def add(self, n):
        self.total += n
        return self.total
"""
TALLY_SPEC = """[class]
name = "Tally"
method = [{ name = "add", params = [{ name = "n", type = "int" }], returns = "int" }]
"""
DRIVER = """#include <iostream>
int twice(int);
int main() { int n; std::cin >> n; std::cout << twice(n) << "\\n"; }
"""
# The judge exits with 42 if it accepts the game.
GAMES = """for game in games/*; do
  python3 judge.py $game < pipe | python3 queens.py > pipe
  [ ${PIPESTATUS[0]} = 42 ] || exit
done"""
RUN_NOTEBOOK = """import json
for cell in json.load(open("queens.ipynb"))["cells"]:
    exec("".join(cell["source"]))
"""
STUDENT_TESTS = """import unittest
from queens import twice

class Twice(unittest.TestCase):
    def test_small(self):
        for n in range(100):
            self.assertEqual(twice(n), 2 * n)
"""
EVERY_VERSION = """try() { cp $1 run/queens.py && (cd run && python3 -B -m unittest test_queens); }
cp test_queens.py run && try reference/bench/queens.py || exit
for wrong in reference/bench/wrong/*; do ! try $wrong || exit; done"""
RULES = """[[rule]]
forbid = ["sorted", "heapq"]
[[rule]]
require = "no-loops"
[[rule]]
require = "recursion"
"""


def beside(desk: Desk, ours: Step, *by_hand: Step) -> Row:
    return Row({"harness": [ours], "by hand": list(by_hand)}, [desk.edit])


def a_class(room: Room) -> Row:
    desk = Desk(room, PYTHON, TALLY, [])
    cases, script = TALLY_SPEC, "from queens import Tally\n"
    for n in range(10):
        totals = [n * count for count in range(1, 101)]
        calls = "".join(f"add({n}) -> {total}\n" for total in totals)
        cases += f"[[case]]\ncalls = '''\nTally()\n{calls}'''\n"
        script += f"t = Tally()\nassert [t.add({n}) for _ in range(100)] == {totals}\n"
    desk.set_spec(cases)
    desk.write("check.py", script)
    return beside(desk, desk.test, partial(desk.call, "python3", "-B", "check.py"))


def driver(room: Room) -> Row:
    build = ["g++", "-O2", "queens.cpp", "driver.o", "-o", "a"]
    desk = Desk(room, replace(LANGUAGES["C++"], build=build), TWICE["C"], DOUBLES)
    desk.set_spec(
        'hand_in = ["queens.cpp"]\ndriver = "driver.cpp"\n' + desk.case_tables
    )
    desk.write("exercises/bench/driver.cpp", DRIVER)
    desk.call("g++", "-O2", "-c", "exercises/bench/driver.cpp")
    return beside(desk, desk.test, desk.build, desk.checked_loop)


def interactive(room: Room) -> Row:
    exercise = PROJECT / "exercises/guess-the-number"
    desk = Desk(room, PYTHON, reference(exercise.name, "Python"), [])
    shutil.copy(exercise / "judge.py", desk.folder)
    spec = (exercise / "exercise.toml").read_text()
    for number, game in enumerate(re.findall(r'stdin = "(.*)\\n"', spec)):
        desk.write(f"games/{number}", game)
    desk.call("mkfifo", "pipe")
    return beside(
        desk, partial(desk.test, exercise=exercise.name), partial(desk.shell, GAMES)
    )


def kattis_package(room: Room) -> Row:
    desk = placing(room, "C")
    desk.shell("mkdir package && cp -r problem.yaml statement data submissions package")
    ours = partial(desk.test, exercise="./package")
    return beside(desk, ours, desk.build, desk.checked_loop)


def samples(room: Room) -> Row:
    language = replace(
        PYTHON, file="homework/double.py", run=["python3", "homework/double.py"]
    )
    desk = Desk(room, language, DOUBLER, DOUBLES)
    desk.shell("cp test/* homework")
    ours = partial(desk.command, f"test {language.file}", shows="10 of 10 passed")
    return beside(desk, ours, desk.checked_loop)


def notebook(cells: int, room: Room) -> Row:
    desk = Desk.empty(room)
    (desk.folder / desk.language.file).unlink()
    desk.set_spec(TWICE_SPEC)
    desk.write("run_notebook.py", RUN_NOTEBOOK + TWICE_CHECK)

    def edit() -> None:
        sources = [
            f"def step{n}(x):\n    return x + {n}\nprint(step{n}(1))"
            for n in range(cells - 1)
        ]
        sources.append(f"{TWICE['Python']}\n# {uuid.uuid4()}")
        blank: dict[str, object] = {
            "cell_type": "code",
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        listed = [{**blank, "source": source.splitlines(True)} for source in sources]
        file = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": listed}
        desk.write("queens.ipynb", json.dumps(file))

    contestants: dict[str, list[Step]] = {
        "harness": [partial(desk.command, "test bench queens.ipynb")],
        "by hand": [partial(desk.call, "python3", "run_notebook.py")],
    }
    return Row(contestants, [edit])


def doctest(room: Room) -> Row:
    desk = Desk(room, PYTHON, TWICE["Python"], [])
    desk.set_spec(
        'hand_in = ["queens.py"]\n[[tests]]\nfile = "examples.py"\nframework = "doctest"\n'
    )
    examples = "from queens import twice\n" + "".join(
        f'def example{n}():\n    """\n    >>> twice({n})\n    {2 * n}\n    """\n'
        for n in range(20)
    )
    desk.write("reference/bench/queens.py", desk.source)
    for folder in ("", "exercises/bench/"):
        desk.write(f"{folder}examples.py", examples)
    return beside(
        desk, desk.test, partial(desk.call, "python3", "-m", "doctest", "examples.py")
    )


def student_tests(versions: int, room: Room) -> Row:
    desk = Desk(room, replace(PYTHON, file="test_queens.py"), STUDENT_TESTS, [])
    desk.set_spec('[student_tests]\nfile = "test_queens.py"\n')
    desk.write("reference/bench/queens.py", TWICE["Python"])
    desk.write("reference/bench/test_queens.py", STUDENT_TESTS)
    for n in range(versions):
        desk.write(
            f"reference/bench/wrong/at-{n}.py", f"{TWICE['Python']} + (n == {n})\n"
        )
    (desk.folder / "run").mkdir()
    return beside(desk, desk.test, partial(desk.shell, EVERY_VERSION))


def rules(lines: int, passes: bool, room: Room) -> Row:
    """No plain tool judges these rules, so the baseline is the same exercise without them."""
    last = (
        "twice(n - 1) + 2 if n else 0" if passes else "sum(sorted(2 for _ in range(n)))"
    )
    chain = "".join(
        f"def step{n}(n):\n    return step{n + 1}(n) if n < 0 else n\n"
        for n in range(lines // 2 - 1)
    )
    source = f"{chain}def twice(n):\n    return {last} + 0 * step0(n)"
    ruled, free = Desk(room, PYTHON, source, []), Desk(room, PYTHON, source, [])
    ruled.set_spec(TWICE_SPEC + RULES)
    free.set_spec(TWICE_SPEC)
    shows = f"{13 if passes else 10} of 13 passed"
    contestants: dict[str, list[Step]] = {
        "harness": [partial(ruled.command, "test bench queens.py", passes, shows)],
        "without rules": [free.test],
    }
    return Row(contestants, [ruled.edit, free.edit])


def assignment(room: Room) -> Row:
    desk = Desk(room, PYTHON, DOUBLER, DOUBLES)
    parts = ["first", "second", "third"]
    listed = "".join(f'[[part]]\nexercise = "{part}"\npoints = 10\n' for part in parts)
    desk.write(
        "exercises/bench/exercise.toml", f'format = 1\ntitle = "Parts"\n{listed}'
    )
    for part in parts:
        head = f'format = 1\ntitle = "{part}"\nfile = "{part}"\n'
        desk.write(f"exercises/{part}/exercise.toml", head + desk.case_tables)

    def edit() -> None:
        for part in parts:
            desk.write(f"work/{part}.py", desk.edited())

    contestants: dict[str, list[Step]] = {
        "harness": [partial(desk.command, "test bench work")],
        "by hand": [desk.checked_loop] * len(parts),
    }
    return Row(contestants, [edit])


SECTION = comparison(
    "kinds",
    "Other kinds of exercise",
    [
        ("A class with 1,000 calls, Python", a_class),
        ("A course's driver, C++", driver),
        ("An interactive exercise, Python", interactive),
        ("A Kattis package, C", kattis_package),
        ("A folder of samples, Python", samples),
        ("A notebook of 30 cells", partial(notebook, 30)),
        ("20 doctests", doctest),
        ("A student's tests on 5 wrong versions, unittest", partial(student_tests, 5)),
        ("Three rules on 50 lines, Python", partial(rules, 50, True)),
        ("An assignment of three parts, Python", assignment),
    ],
)
