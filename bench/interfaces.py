"""The rows for the other ways to get a verdict, each on an edited solution."""

from __future__ import annotations

import json
import time
from functools import partial
from typing import Callable, Iterator

from contestants import Desk, Room
from failures import with_wrong_answer
from processes import BrokenRun, Terminal
from rows import placing
from timing import Row, Step, comparison

# Each format must show this text.
FORMATS = {
    "json": '"max_score"',
    "junit": "<testcase",
    "gradescope": '"tests"',
    "editor": "",
}


def beside_by_hand(desk: Desk, ours: Step) -> dict[str, list[Step]]:
    return {"harness": [ours], "by hand": [desk.build, desk.shell_loop]}


def formatted(name: str, room: Room) -> Row:
    desk = placing(room, "C")
    ours = partial(
        desk.command, f"test bench queens.c --format {name}", shows=FORMATS[name]
    )
    return Row(beside_by_hand(desk, ours), [desk.edit])


def watch(language: str, room: Room) -> Row:
    """Times the save that mends a wrong answer, so that no old verdict can stop the clock."""
    desk = placing(room, language)
    terminals: list[Terminal] = []

    def start() -> None:
        desk.write(desk.language.file, with_wrong_answer(desk.source))
        terminal = desk.terminal(
            desk.harness, "test", "bench", desk.language.file, "--watch"
        )
        terminals.append(terminal)
        terminal.wait_for("of 12 passed")
        # A student reads the failure before saving again, and the harness is idle by then.
        time.sleep(0.5)

    def save() -> None:
        desk.edit()
        terminals[-1].wait_for("12 of 12 passed")

    def stop() -> None:
        terminals[-1].press("q")
        terminals.pop().wait_for_exit(0)

    # The watcher is a child that must stay alive, so there can be no wait for all children.
    return Row(
        beside_by_hand(desk, save),
        [desk.edit],
        [start],
        [stop],
        waits_before_timing=False,
    )


def autograder(language: str, room: Room) -> Row:
    """Runs run_autograder as Gradescope does. The warm-up fills the cache in place of setup.sh."""
    desk = placing(room, language)
    desk.write(f"reference/bench/{desk.language.file}", desk.source)
    desk.command("pack bench --gradescope --out autograder.zip")
    desk.shell(
        "mkdir site && cd site && unzip -q ../autograder.zip -d source && cp source/run_autograder ."
    )

    def submit() -> None:
        desk.remove("site/results")
        desk.write(f"site/submission/{desk.language.file}", desk.edited())

    def check_score() -> None:
        results = json.loads((desk.folder / "site/results/results.json").read_text())
        if results["extra_data"]["verdict"] != "pass":
            raise BrokenRun(f"the autograder wrote {results}")

    ours = partial(desk.call, "bash", "site/run_autograder")
    return Row(beside_by_hand(desk, ours), [desk.edit], [submit], [check_score])


def rows() -> Iterator[tuple[str, Callable[[Room], Row]]]:
    for name in FORMATS:
        yield f"`--format {name}`, C", partial(formatted, name)
    for language in ["C", "Java", "Python"]:
        yield (
            f"`--watch`, from a save to the verdict, {language}",
            partial(watch, language),
        )
    for language in ["C", "Python"]:
        yield f"The Gradescope autograder, {language}", partial(autograder, language)


SECTION = comparison("interfaces", "Other interfaces", rows())
