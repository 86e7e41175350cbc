"""Measures `mark` and a second `grade` on a generated class in which everyone has a mark and a comment.

The page's times are taken inside Chromium, from the request or the key to the drawn result.
"""

from __future__ import annotations

import json
import os
import re
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path
from typing import Any

from contestants import Desk, Room
from processes import BrokenRun, wait_for_orphans
from scale import EXERCISE, grades, write_class
from timing import Row, Section, comparison

REPEATS = 9
STUDENTS = 1000
GRADE = "grade ./marked class.zip --out out"
PAGE_STEPS = [
    "Start the server",
    "Open the class",
    "Open the next student",
    "Save a mark, and show it",
    "Finish, after one changed mark",
]
SPEC = f"""format = 1
title = "Marked"
part = [{{ exercise = "{EXERCISE}", points = 90 }}]
rubric = [{{ name = "style", points = 10, deductions = [{{ name = "names", points = 1 }}] }}]
"""
# This script waits until the page is idle and drawn, and gives the seconds since `start`.
WHEN_DRAWN = """new Promise(function check(done) {
  if (document.body?.ariaBusy !== "false") return setTimeout(check, 1, done);
  requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
})"""


class Chromium:
    """Drives one tab through the DevTools pipe."""

    def __init__(self, profile: Path) -> None:
        flags = [
            "--headless",
            "--disable-gpu",
            "--remote-debugging-pipe",
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--window-size=1280,800",
            f"--user-data-dir={profile}",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        # Chromium reads commands from descriptor 3, and answers on 4.
        shell = 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
        self.process = subprocess.Popen(
            ["sh", "-c", shell, "sh", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)

    def call(self, method: str, **params: Any) -> Any:
        commands, answers = self.process.stdin, self.process.stdout
        assert commands and answers
        message = {"id": 1, "method": method, "params": params, **self.session}
        commands.write(json.dumps(message).encode() + b"\0")
        commands.flush()
        while True:
            pieces = bytearray()
            while (byte := answers.read(1)) not in (b"\0", b""):
                pieces += byte
            answer = json.loads(pieces)
            if "id" in answer:
                return answer["result"]

    def seconds(self, script: str) -> float:
        expression = f"{{ {script}; {WHEN_DRAWN} }}"
        answer = self.call("Runtime.evaluate", expression=expression, awaitPromise=True)
        return float(answer["result"]["value"])

    def load(self, address: str) -> float:
        self.call("Page.navigate", url="about:blank")
        # Chromium may never answer a navigation that starts before the last one has ended.
        self.call("Runtime.evaluate", expression="document.readyState")
        self.call("Page.navigate", url=address)
        return self.seconds("const start = 0")

    def press(self, key: str) -> float:
        event = f"new KeyboardEvent('keydown', {{ key: '{key}', bubbles: true }})"
        seconds = self.seconds(
            f"const start = performance.now(); document.body.dispatchEvent({event})"
        )
        script = "for (const open of document.querySelectorAll('dialog')) open.close(); document.querySelector('#failures').textContent"
        failure = self.call("Runtime.evaluate", expression=script)["result"]["value"]
        if failure:
            raise BrokenRun(failure)
        return seconds

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.wait()


def write_marks(desk: Desk, size: int, comments: int, first_mark: int) -> None:
    """Gives every student comments and a rubric mark, which is `first_mark` for the first."""
    marks = []
    for n in range(size):
        style = {"deductions": ["names"]} if n else {"points": first_mark}
        given: list[tuple[object, object]] = [({"rubric": "style"}, style)]
        for line in range(comments):
            text = f"Say what the loop at line {line} is for, student {n}."
            given.append(({"comment": f"c{line}"}, {"text": text}))
        marks += [
            {
                "student": {"name": f"student{n}", "id": str(100000 + n)},
                "on": on,
                "value": value,
                "at": "2026-10-05T09:00:00Z",
                "id": f"{n} {on}",
            }
            for on, value in given
        ]
    file = {"format": 1, "exercise": "marked", "marker": "ann", "marks": marks}
    desk.write("out/marks/ann.json", json.dumps(file))


def marked_class(room: Room, size: int, comments: int) -> Desk:
    desk = Desk.empty(room)
    desk.write("marked/exercise.toml", SPEC)
    write_class(desk.folder / "class.zip", size)
    desk.command(GRADE)
    write_marks(desk, size, comments, 10)
    desk.command(GRADE)
    wait_for_orphans()
    return desk


def regrade(size: int, comments: int, room: Room) -> Row:
    desk = marked_class(room, size, comments)
    mark = 10

    def change_mark() -> None:
        nonlocal mark
        mark = (mark + 1) % 10
        write_marks(desk, size, comments, mark)

    def check_score() -> None:
        scores = {row["id"]: row["score"] for row in grades(desk)}
        if "" in scores.values() or float(scores["100000"]) != 90 + mark:
            raise BrokenRun("the marks did not all reach grades.csv")

    ours = partial(desk.command, GRADE)
    return Row(
        {"harness": [ours]}, [change_mark], after_harness=[check_score], warm_ups=0
    )


def use_page(room: Room) -> list[str]:
    desk = marked_class(room, STUDENTS, 1)
    page = Chromium(desk.folder / "profile")
    mark = [str(desk.harness), "mark", "out", "--as", "ann", "--no-open"]
    started = time.monotonic()
    with subprocess.Popen(
        mark, cwd=desk.folder, env=desk.environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            found = (re.search(r"http://\S+", line) for line in server.stdout)
            address = next((match[0] for match in found if match), None)
            if not address:
                raise BrokenRun("`mark` printed no address")
            starting = [time.monotonic() - started]
            opening = [page.load(address) for _ in range(REPEATS)]
            page.load(f"{address}#student=100001")
            moving = [page.press("n") for _ in range(REPEATS)]
            saving, finishing = [], []
            for _ in range(REPEATS):
                saving.append(page.press("1"))
                finishing.append(page.press("F"))
        finally:
            server.kill()
            page.close()
    steps = [starting, opening, moving, saving, finishing]
    return [f"{statistics.median(times):.2f} s" for times in steps]


REGRADING = comparison(
    "regrading",
    "Grading again",
    [
        (
            f"`grade` of {STUDENTS:,}, after one mark changes",
            partial(regrade, STUDENTS, 1),
        )
    ],
)
PAGE = Section(
    "marking",
    "Marking in a browser",
    ["Work", *PAGE_STEPS],
    {f"`mark` of {STUDENTS:,}": use_page},
    is_slow=True,
)
