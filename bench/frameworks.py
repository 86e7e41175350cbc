"""Sets up a file of unit tests in each framework, to run with and without the harness."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence

from contestants import LANGUAGES, Desk, Room

# These are Debian's jars for JUnit's launchers, and for all that they need.
JUNIT_4_JARS = ["junit4.jar", "hamcrest.jar"]
JUNIT_5_JARS = [
    "junit-jupiter-[ae]*[a-z].jar",
    "junit-platform-co*[a-z].jar",
    "junit-platform-[el]*[a-z].jar",
    "junit-platform-reporting.jar",
    "opentest4j*[a-z].jar",
    "opentest4j.jar",
    "apiguardian-api.jar",
    "picocli.jar",
]
# Each solution is right if FACTOR is 2, and fails every test if it is 3.
SOLUTIONS = {
    "Python": "def twice(n):\n    return FACTOR * n",
    "Java": "class Queens { static int twice(int n) { return FACTOR * n; } }",
    "C++": "int twice(int n) { return FACTOR * n; }",
}


@dataclass(frozen=True)
class Framework:
    language: str
    file: str
    # The file's text, in which TESTS stands for its tests.
    frame: str
    # One test, in which NUMBER stands for its number.
    test: str
    run: Sequence[str]
    # As under `make`, `build` runs after each edit, and `build_once` only at the start.
    build: Sequence[str] = ()
    build_once: Sequence[str] = ()


def junit(jars: list[str], imports: str, *launcher: str) -> Framework:
    found = (jar for name in jars for jar in Path("/usr/share/java").glob(name))
    path = ":".join([".", *map(str, found)])
    return Framework(
        "Java",
        "QueensTest.java",
        f"{imports}\npublic class QueensTest {{\nTESTS}}\n",
        "@Test public void testNUMBER() { assertEquals(2 * NUMBER, Queens.twice(NUMBER)); }\n",
        run=["java", "-cp", path, *launcher],
        build=["javac", "-cp", path, "Queens.java", "QueensTest.java"],
    )


def in_cpp(head: str, test: str, *libraries: str) -> Framework:
    return Framework(
        "C++",
        "tests.cpp",
        f"{head}\nint twice(int);\nTESTS",
        test,
        run=["./a.out"],
        build=["g++", "queens.cpp", "tests.o", *libraries],
        build_once=["g++", "-c", "tests.cpp"],
    )


FRAMEWORKS = {
    "pytest": Framework(
        "Python",
        "test_queens.py",
        "from queens import twice\nTESTS",
        "def test_NUMBER():\n    assert twice(NUMBER) == 2 * NUMBER\n",
        run=["python3", "-m", "pytest", "-q", "test_queens.py"],
    ),
    "unittest": Framework(
        "Python",
        "test_queens.py",
        "import unittest\nfrom queens import twice\nclass Twice(unittest.TestCase):\nTESTS",
        "    def test_NUMBER(self):\n        self.assertEqual(twice(NUMBER), 2 * NUMBER)\n",
        run=["python3", "-m", "unittest", "test_queens.py"],
    ),
    "JUnit 4": junit(
        JUNIT_4_JARS,
        "import org.junit.*; import static org.junit.Assert.*;",
        "org.junit.runner.JUnitCore",
        "QueensTest",
    ),
    "JUnit 5": junit(
        JUNIT_5_JARS,
        "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;",
        "org.junit.platform.console.ConsoleLauncher",
        "--fail-if-no-tests",
        "-c=QueensTest",
    ),
    "Catch2": in_cpp(
        "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>",
        'TEST_CASE("NUMBER") { REQUIRE(twice(NUMBER) == 2 * NUMBER); }\n',
    ),
    "GoogleTest": in_cpp(
        "#include <gtest/gtest.h>",
        "TEST(Twice, OfNUMBER) { EXPECT_EQ(twice(NUMBER), 2 * NUMBER); }\n",
        "-lgtest_main",
        "-lgtest",
        "-pthread",
    ),
}


def build_once(desk: Desk, name: str) -> None:
    if FRAMEWORKS[name].build_once:
        desk.call(*FRAMEWORKS[name].build_once)


def lay_out(
    room: Room, name: str, count: int, passes: bool
) -> tuple[Desk, Callable[[], None]]:
    """Returns the desk, and a function that runs its tests by hand.

    That function needs `build_once` to have run.

    The desk has no answers.json, so the harness must list the tests itself.
    """
    framework = FRAMEWORKS[name]
    solution = SOLUTIONS[framework.language]
    source = solution.replace("FACTOR", "2" if passes else "3")
    desk = Desk(room, LANGUAGES[framework.language], source, [])
    file = desk.language.file
    numbers = range(1, count + 1)
    tests = "".join(framework.test.replace("NUMBER", str(n)) for n in numbers)
    desk.set_spec(f'hand_in = ["{file}"]\n[[tests]]\nfile = "{framework.file}"\n')
    desk.write(f"reference/bench/{file}", solution.replace("FACTOR", "2"))
    for folder in ("", "exercises/bench/"):
        desk.write(folder + framework.file, framework.frame.replace("TESTS", tests))
    if name == "pytest":
        desk.use_python("pytest==9.2.0")

    def by_hand() -> None:
        if framework.build:
            desk.call(*framework.build)
        desk.call(*framework.run, passes=passes)

    return desk, by_hand
