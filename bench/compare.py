#!/usr/bin/env python3
"""Times the harness beside the bare tools and its peers, interleaved, and prints a Markdown table."""

from __future__ import annotations

import argparse
import json
import statistics
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

from contestants import LANGUAGES, Desk, install_peers

PROJECT = Path(__file__).resolve().parent.parent
CLASS_SIZE = 40
TRIVIAL_CASES = 500
ECHO = '#include <stdio.h>\nint main(void) { int n; if (scanf("%d", &n) == 1) printf("%d\\n", n); }\n'
# What turns each reference function of n-queens-count into a program.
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
    work: str
    # The steps to time for each contestant. The harness is first, and what it is measured against second.
    contestants: dict[str, list[Step]]
    # Untimed, before each measurement.
    prepare: list[Step]
    # Rows that take minutes get no warm-up and few rounds.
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


def rows(new_desk: Callable[[str, str, list[tuple[str, str]]], Desk]) -> Iterator[Row]:
    def placing(language: str, include: str = "") -> Desk:
        return new_desk(
            language,
            include + reference("n-queens-place", language),
            cases_of("n-queens-place"),
        )

    def edited(work: str, desk: Desk, with_peers: bool = False) -> Row:
        contestants: dict[str, list[Step]] = {
            "harness": [desk.test],
            "by hand": [desk.build, desk.shell_loop],
        }
        if with_peers:
            contestants.update(
                bt=[desk.bt], oj=[desk.build, desk.oj], check50=[desk.check50]
            )
        return Row(work, contestants, [desk.edit])

    bits, usual = "#include <bits/stdc++.h>\n", "#include <string>\n"
    desk = placing("C++")
    desk.build()
    peers: dict[str, list[Step]] = {
        "bt": [desk.bt],
        "oj": [desk.oj],
        "check50": [desk.check50],
    }
    yield Row(
        "Unchanged C++",
        {"harness": [desk.test], "by hand": [desk.shell_loop], **peers},
        [],
    )
    yield edited("Edited C++, bits/stdc++.h", placing("C++", bits), with_peers=True)
    yield edited(
        "Edited C++, iostream, vector, string", placing("C++", usual), with_peers=True
    )
    yield edited("Edited Java", placing("Java"), with_peers=True)
    for language in ["C", "Python", "Go", "Rust", "JavaScript"]:
        yield edited(f"Edited {language}", placing(language))
    first = edited("First run ever, C++, bits/stdc++.h", desk := placing("C++", bits))
    first.prepare.append(desk.empty_caches)
    yield first

    for language, main in MAINS.items():
        source, cases = (
            reference("n-queens-count", language),
            cases_of("n-queens-count"),
        )
        whole = source.replace("package main", 'package main\nimport "fmt"') + main
        function, program = (
            new_desk(language, source, cases),
            new_desk(language, whole, cases),
        )
        as_function = partial(function.test, exercise="n-queens-count")
        contestants: dict[str, list[Step]] = {
            "harness": [as_function],
            "as a program": [program.test],
        }
        yield Row(
            f"Edited {language} function", contestants, [function.edit, program.edit]
        )

    echo = new_desk("C", ECHO, [(f"{n}\n", f"{n}\n") for n in range(TRIVIAL_CASES)])
    echo.build()
    contestants = {
        "harness": [lambda: echo.test("--jobs", "1")],
        "by hand": [echo.shell_loop],
    }
    yield Row(
        f"Each of {TRIVIAL_CASES} trivial cases", contestants, [], per=TRIVIAL_CASES
    )
    peers = {
        "bt": [lambda: echo.bt(1)],
        "oj": [lambda: echo.oj(1)],
        "check50": [echo.check50],
    }
    yield Row(
        "The same, beside the peers",
        {**contestants, **peers},
        [],
        is_slow=True,
        per=TRIVIAL_CASES,
    )

    for language, desk in [("C++", placing("C++", bits)), ("Java", placing("Java"))]:
        desk.hand_in(CLASS_SIZE)
        work = f"{CLASS_SIZE} {language} submissions, empty cache"
        yield Row(
            work,
            {"harness": [desk.grade], "bt": [desk.bt]},
            [desk.empty_caches],
            is_slow=True,
        )


def measure(row: Row, rounds: int, warm_ups: int) -> dict[str, list[float]]:
    seconds: dict[str, list[float]] = {name: [] for name in row.contestants}
    for _ in range(warm_ups + rounds):
        for name, steps in row.contestants.items():
            for step in row.prepare:
                step()
            start = time.perf_counter()
            for step in steps:
                step()
            seconds[name].append((time.perf_counter() - start) / row.per)
    return {name: times[warm_ups:] for name, times in seconds.items()}


def spread(times: list[float]) -> str:
    median = statistics.median(times)
    scale, unit = (1, "s") if median >= 1 else (1000, "ms")
    low, middle, high = (
        f"{value * scale:.3g}" if value * scale < 100 else f"{value * scale:.0f}"
        for value in (min(times), median, max(times))
    )
    return f"{middle} {unit} ({low}–{high})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("harness", type=Path, help="a release build of the harness")
    parser.add_argument(
        "--rounds", type=int, default=7, help="measurements of each contestant"
    )
    parser.add_argument(
        "--slow-rounds",
        type=int,
        default=3,
        help="the same, for rows that take minutes",
    )
    parser.add_argument(
        "--only", default="", help="measure only the rows whose name holds this"
    )
    parser.add_argument(
        "--peers", type=Path, help="keep the peers' environment in this folder"
    )
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        peers = install_peers((options.peers or Path(scratch, "peers")).resolve())

        def new_desk(language: str, source: str, cases: list[tuple[str, str]]) -> Desk:
            folder = Path(tempfile.mkdtemp(dir=scratch), "bench")
            return Desk(
                folder,
                options.harness.resolve(),
                peers,
                LANGUAGES[language],
                source,
                cases,
            )

        print("| Work | harness | Against | Ratio | Peers |\n|---|---|---|---|---|")
        for row in rows(new_desk):
            if options.only not in row.work:
                continue
            # Two warm-ups, as a header is precompiled on its second use.
            seconds = (
                measure(row, options.slow_rounds, 0)
                if row.is_slow
                else measure(row, options.rounds, 2)
            )
            (_, ours), (against, theirs), *others = seconds.items()
            ratio = statistics.median(ours) / statistics.median(theirs)
            rest = "; ".join(f"{name} {spread(times)}" for name, times in others)
            print(
                f"| {row.work} | {spread(ours)} | {against} {spread(theirs)} | {ratio:.2f} | {rest} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
