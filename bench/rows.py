"""The rows for a student's usual run of a program, a function, unit tests or a project."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

import dialogue
import frameworks
import projects
from contestants import LANGUAGES, Desk, Room
from processes import wait_for_orphans
from timing import Row, Step, comparison

PROJECT = Path(__file__).resolve().parent.parent
CLASS_SIZE = 40
# The harness may put off its precompiled headers and the JVM's archive until its third run.
WARM_UPS = 3
TRIVIAL_CASES = 500
TRIVIAL_CALLS = 100
BITS, USUAL = "#include <bits/stdc++.h>\n", "#include <string>\n"
ECHO = '#include <stdio.h>\nint main(void) { int n; if (scanf("%d", &n) == 1) printf("%d\\n", n); }\n'
TWICE = {
    "C": "int twice(int n) { return 2 * n; }",
    "Python": "def twice(n):\n    return 2 * n",
    "JavaScript": "function twice(n) { return 2 * n; }",
    "Java": "class Solution { int twice(int n) { return 2 * n; } }",
}
# Adding this code turns the reference function of n-queens-count into a program.
MAINS = {
    "C": '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", nonAttackingQueens(n)); }',
    "C++": "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << Solution().nonAttackingQueens(n); }",
    "Java": "class Queens { public static void main(String[] args) throws Exception { System.out.println("
    "new Solution().nonAttackingQueens(Integer.parseInt(new String(System.in.readAllBytes()).trim()))); } }",
    "Python": "print(non_attacking_queens(int(input())))",
    "Go": "func main() { var n int; fmt.Scan(&n); fmt.Println(NonAttackingQueens(n)) }",
    "Rust": "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();"
    ' println!("{}", non_attacking_queens(line.parse().unwrap())); }',
    "JavaScript": 'console.log(nonAttackingQueens(Number(require("fs").readFileSync(0, "utf8"))));',
}


def reference(exercise: str, language: str) -> str:
    suffix = Path(LANGUAGES[language].file).suffix
    return next((PROJECT / "reference" / exercise).glob(f"*{suffix}")).read_text()


def cases_of(exercise: str) -> list[tuple[str, str]]:
    frozen = json.loads(
        (PROJECT / "exercises" / exercise / "answers.json").read_text()
    )["answers"].values()
    return sorted(
        ((f"{item['case'][2:]}\n", str(item["answer"])) for item in frozen),
        key=lambda case: int(case[0]),
    )


def placing(room: Room, language: str, include: str = "") -> Desk:
    source = include + reference("n-queens-place", language)
    return Desk(room, LANGUAGES[language], source, cases_of("n-queens-place"))


def unchanged(room: Room) -> Row:
    desk = placing(room, "C++")
    desk.build()
    contestants: dict[str, list[Step]] = {
        "harness": [desk.test],
        "by hand": [desk.shell_loop],
        "bt": [desk.bt],
        "oj": [desk.oj],
        "check50": [desk.check50],
    }
    return Row(contestants, warm_ups=WARM_UPS)


def edited(language: str, include: str, room: Room) -> Row:
    desk = placing(room, language, include)
    contestants: dict[str, list[Step]] = {
        "harness": [desk.test],
        "by hand": [desk.build, desk.shell_loop],
    }
    if language in ("C++", "Java"):
        contestants.update(
            bt=[desk.bt], oj=[desk.build, desk.oj], check50=[desk.check50]
        )
    return Row(contestants, [desk.edit], warm_ups=WARM_UPS)


def counting_program(room: Room, language: str) -> Desk:
    """Lays out the reference function of n-queens-count with a small main."""
    source = reference("n-queens-count", language)
    source = source.replace("package main", 'package main\nimport "fmt"')
    return Desk(
        room, LANGUAGES[language], source + MAINS[language], cases_of("n-queens-count")
    )


def counting_function(room: Room, language: str) -> Desk:
    return Desk(room, LANGUAGES[language], reference("n-queens-count", language), [])


def edited_function(language: str, room: Room) -> Row:
    function, program = (
        counting_function(room, language),
        counting_program(room, language),
    )
    contestants: dict[str, list[Step]] = {
        "harness": [partial(function.test, exercise="n-queens-count")],
        "as a program": [program.test],
    }
    return Row(contestants, [function.edit, program.edit], warm_ups=WARM_UPS)


def trivial_calls(language: str, room: Room) -> Row:
    def desk_in(language: str) -> Desk:
        desk = Desk(room, LANGUAGES[language], TWICE[language], [])
        head = '[function]\nname = "twice"\nparams = [{ name = "n", type = "int" }]\nreturns = "int"\n'
        case = "[[case]]\nargs = [{}]\nexpect = {}\n".format
        desk.set_spec(head + "".join(case(n, 2 * n) for n in range(TRIVIAL_CALLS)))
        # The timed runs reuse the last build, so first let the harness make all its shared parts.
        for _ in range(WARM_UPS):
            desk.test()
            wait_for_orphans()
            desk.edit()
        return desk

    ours, in_c = desk_in(language), desk_in("C")
    return Row({"harness": [ours.test], "in C": [in_c.test]})


def trivial_cases(room: Room, *, with_peers: bool) -> Row:
    cases = [(f"{n}\n", f"{n}\n") for n in range(TRIVIAL_CASES)]
    desk = Desk(room, LANGUAGES["C"], ECHO, cases)
    desk.build()
    contestants: dict[str, list[Step]] = {
        "harness": [partial(desk.test, "--jobs", "1")],
        "by hand": [desk.shell_loop],
    }
    if with_peers:
        contestants.update(
            bt=[partial(desk.bt, 1)], oj=[partial(desk.oj, 1)], check50=[desk.check50]
        )
    desk.test()
    return Row(contestants, [], warm_ups=0, is_slow=with_peers, per=TRIVIAL_CASES)


def ten_turns(language: str, room: Room) -> Row:
    desk = dialogue.dialogue(room, language)
    return Row(
        {"harness": [desk.test], "check50": [desk.check50]},
        [desk.edit],
        warm_ups=WARM_UPS,
    )


def unit_tests(name: str, count: int, passes: bool, room: Room) -> Row:
    desk, by_hand = frameworks.lay_out(room, name, count, passes)
    frameworks.build_once(desk, name)
    ours = partial(desk.test, passes=passes)
    return Row(
        {"harness": [ours], "by hand": [by_hand]}, [desk.edit], warm_ups=WARM_UPS
    )


def project(name: str, is_edited: bool, room: Room) -> Row:
    course = projects.Course(room, name)
    contestants: dict[str, list[Step]] = {
        "harness": [course.test],
        "by hand": [course.by_hand],
    }
    if is_edited:
        contestants["by hand, from clean"] = [course.from_clean]
    return Row(contestants, [course.desk.edit] if is_edited else [])


def whole_class(language: str, include: str, room: Room) -> Row:
    desk = placing(room, language, include)
    desk.hand_in(CLASS_SIZE)
    contestants: dict[str, list[Step]] = {"harness": [desk.grade], "bt": [desk.bt]}
    return Row(contestants, [desk.empty_caches], warm_ups=0, is_slow=True)


def program_rows() -> Iterator[tuple[str, Callable[[Room], Row]]]:
    yield "Unchanged C++", unchanged
    yield "Edited C++, bits/stdc++.h", partial(edited, "C++", BITS)
    yield "Edited C++, iostream, vector, string", partial(edited, "C++", USUAL)
    for language in ["Java", "C", "Python", "Go", "Rust", "JavaScript"]:
        yield f"Edited {language}", partial(edited, language, "")
    work = f"Each of {TRIVIAL_CASES} trivial cases"
    yield work, partial(trivial_cases, with_peers=False)
    for language in dialogue.ADDERS:
        yield f"A ten-turn dialogue, {language}", partial(ten_turns, language)


def function_rows() -> Iterator[tuple[str, Callable[[Room], Row]]]:
    for language in MAINS:
        yield f"Edited {language} function", partial(edited_function, language)
    for language in ["Python", "JavaScript", "Java"]:
        work = f"{TRIVIAL_CALLS} trivial function cases, {language}"
        yield work, partial(trivial_calls, language)


def unit_test_rows() -> Iterator[tuple[str, Callable[[Room], Row]]]:
    for name in frameworks.FRAMEWORKS:
        for count, passes in [(20, True), (20, False), (200, True)]:
            work = f"{count} {'passing' if passes else 'failing'} tests, {name}"
            yield work, partial(unit_tests, name, count, passes)


def project_rows() -> Iterator[tuple[str, Callable[[Room], Row]]]:
    for name in projects.PROJECTS:
        yield f"Edited {name} project", partial(project, name, True)
        yield f"Unchanged {name} project", partial(project, name, False)


def peer_rows() -> Iterator[tuple[str, Callable[[Room], Row]]]:
    work = f"Each of {TRIVIAL_CASES} trivial cases, beside the peers"
    yield work, partial(trivial_cases, with_peers=True)
    for language, include in [("C++", BITS), ("Java", "")]:
        work = f"{CLASS_SIZE} {language} submissions, empty cache"
        yield work, partial(whole_class, language, include)


PROGRAMS = comparison("programs", "Programs", program_rows())
FUNCTIONS = comparison("functions", "Functions", function_rows())
UNIT_TESTS = comparison("unit-tests", "Unit tests", unit_test_rows())
PROJECTS = comparison("projects", "Projects", project_rows())
PEERS = comparison("peers", "Long runs beside other graders", peer_rows(), is_slow=True)
