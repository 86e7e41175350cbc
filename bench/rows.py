"""The rows of the benchmark: what is timed, and against what."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

import dialogue
import frameworks
import projects
from contestants import LANGUAGES, Desk, Room

PROJECT = Path(__file__).resolve().parent.parent
CLASS_SIZE = 40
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

Step = Callable[[], None]


@dataclass
class Row:
    # The steps to time for each contestant. The harness is first, and its baseline second.
    contestants: dict[str, list[Step]]
    # These steps run before each measurement, and are not timed.
    prepare: list[Step]
    # These untimed steps run only before the harness is measured.
    prepare_harness: tuple[Step, ...] = ()
    # The first rounds are not counted, since they precompile headers and make the JVM's archive.
    warm_ups: int = 3
    # Rows that take minutes get few rounds.
    is_slow: bool = False
    per: int = 1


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
    return Row(contestants, [])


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
    return Row(contestants, [desk.edit])


def early_run(language: str, include: str, earlier_runs: int, room: Room) -> Row:
    desk = placing(room, language, include)
    contestants: dict[str, list[Step]] = {
        "harness": [desk.test],
        "by hand": [desk.build, desk.shell_loop],
    }
    history: tuple[Step, ...] = (desk.test, desk.edit) * earlier_runs
    return Row(contestants, [desk.edit], (desk.empty_caches, *history), warm_ups=0)


def edited_function(language: str, room: Room) -> Row:
    source, cases = reference("n-queens-count", language), cases_of("n-queens-count")
    whole = source.replace("package main", 'package main\nimport "fmt"')
    function = Desk(room, LANGUAGES[language], source, cases)
    program = Desk(room, LANGUAGES[language], whole + MAINS[language], cases)
    contestants: dict[str, list[Step]] = {
        "harness": [partial(function.test, exercise="n-queens-count")],
        "as a program": [program.test],
    }
    return Row(contestants, [function.edit, program.edit])


def trivial_calls(language: str, room: Room) -> Row:
    def desk_in(language: str) -> Desk:
        desk = Desk(room, LANGUAGES[language], TWICE[language], [])
        head = '[function]\nname = "twice"\nparams = [{ name = "n", type = "int" }]\nreturns = "int"\n'
        case = "[[case]]\nargs = [{}]\nexpect = {}\n".format
        desk.set_spec(head + "".join(case(n, 2 * n) for n in range(TRIVIAL_CALLS)))
        # The timed runs reuse the last build, so first let the harness make all its shared parts.
        for _ in range(3):
            desk.test()
            desk.edit()
        return desk

    ours, in_c = desk_in(language), desk_in("C")
    return Row({"harness": [ours.test], "in C": [in_c.test]}, [], warm_ups=1)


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
    return Row({"harness": [desk.test], "check50": [desk.check50]}, [desk.edit])


def unit_tests(name: str, count: int, passes: bool, room: Room) -> Row:
    desk, by_hand = frameworks.lay_out(room, name, count, passes)
    ours = partial(desk.test, passes=passes)
    return Row({"harness": [ours], "by hand": [by_hand]}, [desk.edit])


def project(name: str, is_edited: bool, room: Room) -> Row:
    course = projects.Course(room, name)
    contestants: dict[str, list[Step]] = {
        "harness": [course.test],
        "by hand": [course.by_hand],
    }
    if is_edited:
        contestants["by hand, from clean"] = [course.from_clean]
    return Row(contestants, [course.desk.edit] if is_edited else [], warm_ups=1)


def whole_class(language: str, include: str, room: Room) -> Row:
    desk = placing(room, language, include)
    desk.hand_in(CLASS_SIZE)
    contestants: dict[str, list[Step]] = {"harness": [desk.grade], "bt": [desk.bt]}
    return Row(contestants, [desk.empty_caches], warm_ups=0, is_slow=True)


def rows() -> Iterator[tuple[str, Callable[[Room], Row]]]:
    """Gives each row's name, and how to set it up."""
    yield "Unchanged C++", unchanged
    yield "Edited C++, bits/stdc++.h", partial(edited, "C++", BITS)
    yield "Edited C++, iostream, vector, string", partial(edited, "C++", USUAL)
    others = ["Java", "C", "Python", "Go", "Rust", "JavaScript"]
    for language in others:
        yield f"Edited {language}", partial(edited, language, "")
    for earlier, ordinal in enumerate(["First", "Second"]):
        work = f"{ordinal} run ever"
        yield f"{work}, C++, bits/stdc++.h", partial(early_run, "C++", BITS, earlier)
        for language in others:
            yield f"{work}, {language}", partial(early_run, language, "", earlier)
    yield "Third run ever, Java", partial(early_run, "Java", "", 2)
    for language in MAINS:
        yield f"Edited {language} function", partial(edited_function, language)
    for language in ["Python", "JavaScript", "Java"]:
        work = f"{TRIVIAL_CALLS} trivial function cases, {language}"
        yield work, partial(trivial_calls, language)
    work = f"Each of {TRIVIAL_CASES} trivial cases"
    yield work, partial(trivial_cases, with_peers=False)
    yield "The same, beside the peers", partial(trivial_cases, with_peers=True)
    for language in dialogue.ADDERS:
        yield f"A ten-turn dialogue, {language}", partial(ten_turns, language)
    for name in frameworks.FRAMEWORKS:
        for count, passes in [(20, True), (20, False), (200, True)]:
            work = f"{count} {'passing' if passes else 'failing'} tests, {name}"
            yield work, partial(unit_tests, name, count, passes)
    for name in projects.PROJECTS:
        yield f"Edited {name} project", partial(project, name, True)
        yield f"Unchanged {name} project", partial(project, name, False)
    for language, include in [("C++", BITS), ("Java", "")]:
        work = f"{CLASS_SIZE} {language} submissions, empty cache"
        yield work, partial(whole_class, language, include)
