"""A dialogue and two files of unit tests, laid out for the harness and for what it is measured against."""

from __future__ import annotations

from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Callable

from contestants import LANGUAGES, Desk, Room

TURNS = range(1, 11)
TESTS = range(20)
# Each asks for ten numbers, and prints the sum after each.
ADDERS = {
    "C": "#include <stdio.h>\nint main(void) { int n, sum = 0; for (int i = 0; i < 10; i++) {"
    ' printf("Number: "); if (scanf("%d", &n) == 1) printf("Sum %d\\n", sum += n); } }',
    "Java": "class Queens { public static void main(String[] args) { var in = new java.util.Scanner(System.in);"
    ' for (int i = 0, sum = 0; i < 10; i++) { System.out.print("Number: ");'
    ' System.out.println("Sum " + (sum += in.nextInt())); } } }',
    "Python": 'total = 0\nfor _ in range(10):\n    total += int(input("Number: "))\n    print("Sum", total)',
}
CHECK50_DIALOGUE = """
import json, pathlib, shlex, check50

plan = json.loads((pathlib.Path(__file__).parent / "plan.json").read_text())

@check50.check()
def adds():
    "adds"
    if plan["build"]:
        check50.run(shlex.join(plan["build"])).exit(0, timeout=120)
    program = check50.run(shlex.join(plan["run"]))
    for given, wanted in plan["cases"]:
        program.stdin(given).stdout(wanted, regex=False)
    program.exit(0)
"""
# Where Debian keeps JUnit's console launcher, and all that it needs.
JUNIT_JARS = [
    "junit-jupiter-[ae]*[a-z].jar",
    "junit-platform-co*[a-z].jar",
    "junit-platform-[el]*[a-z].jar",
    "junit-platform-reporting.jar",
    "opentest4j*[a-z].jar",
    "opentest4j.jar",
    "apiguardian-api.jar",
    "picocli.jar",
]


def dialogue(room: Room, language: str) -> Desk:
    turns = [(f"{n}", f"Sum {total}") for n, total in zip(TURNS, accumulate(TURNS))]
    desk = Desk(room, LANGUAGES[language], ADDERS[language], turns)
    tables = (f'{{ type = "{n}" }}, {{ expect = "{total}" }}' for n, total in turns)
    desk.set_spec(f"[[case]]\ndialogue = [{', '.join(tables)}]\n")
    desk.write("checks/__init__.py", CHECK50_DIALOGUE)
    return desk


def with_tests(room: Room, language: str, source: str, name: str, tests: str) -> Desk:
    desk = Desk(room, LANGUAGES[language], source, [])
    file = desk.language.file
    desk.set_spec(f'hand_in = ["{file}"]\n[[tests]]\nfile = "{name}"\n')
    desk.write(f"reference/bench/{file}", source)
    desk.write(f"exercises/bench/{name}", tests)
    desk.write(name, tests)
    return desk


def pytest(room: Room) -> tuple[Desk, Callable[[], None]]:
    tests = "from queens import twice\n" + "".join(
        f"def test_{n}():\n    assert twice({n}) == {2 * n}\n" for n in TESTS
    )
    source = "def twice(n):\n    return 2 * n"
    desk = with_tests(room, "Python", source, "test_queens.py", tests)
    desk.install("pytest==9.2.0")
    desk.freeze()
    return desk, partial(desk.call, "python3", "-m", "pytest", "-q", "test_queens.py")


def junit(room: Room) -> tuple[Desk, Callable[[], None]]:
    tests = "".join(
        f"@Test void test{n}() {{ Assertions.assertEquals({2 * n}, Queens.twice({n})); }}\n"
        for n in TESTS
    )
    tests = f"import org.junit.jupiter.api.*;\nclass QueensTest {{\n{tests}}}"
    source = "class Queens { static int twice(int n) { return 2 * n; } }"
    desk = with_tests(room, "Java", source, "QueensTest.java", tests)
    desk.freeze()
    jars = (jar for name in JUNIT_JARS for jar in Path("/usr/share/java").glob(name))
    path = ":".join([".", *map(str, jars)])

    def by_hand() -> None:
        desk.call("javac", "-cp", path, "Queens.java", "QueensTest.java")
        launcher = "org.junit.platform.console.ConsoleLauncher"
        desk.call("java", "-cp", path, launcher, "--fail-if-no-tests", "-c=QueensTest")

    return desk, by_hand
