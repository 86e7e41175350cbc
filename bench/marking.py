#!/usr/bin/env python3
"""Measures `harness mark` on a generated class in which everyone has a mark and a comment.

The page's times are taken inside Chromium, from the request or the key to the drawn result.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from scale import EXERCISE, REFERENCES, write_class

REPEATS = 9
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
        assert not failure, failure
        return seconds

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.wait()


def write_marks(path: Path, size: int) -> None:
    """Gives every student a rubric mark and a comment."""
    marks = [
        {
            "student": {"name": f"student{n}", "id": str(100000 + n)},
            "on": on,
            "value": value,
            "at": "2026-10-05T09:00:00Z",
            "id": f"{n} {on}",
        }
        for n in range(size)
        for on, value in [
            ({"rubric": "style"}, {"deductions": ["names"]}),
            ({"comment": "a"}, {"text": f"Say what the loop at line {n} is for."}),
        ]
    ]
    path.parent.mkdir()
    file = {"format": 1, "exercise": "marked", "marker": "ann", "marks": marks}
    path.write_text(json.dumps(file))


def measure(harness: Path, folder: Path, size: int) -> dict[str, float]:
    (folder / "marked").mkdir()
    (folder / "marked" / "exercise.toml").write_text(SPEC)
    write_class(folder / "class.zip", size, REFERENCES / "queens.py")
    grade = [str(harness), "grade", "./marked", "class.zip", "--out", "out"]
    subprocess.run(grade, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    write_marks(folder / "out" / "marks" / "ann.json", size)
    subprocess.run(grade, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    page = Chromium(folder / "profile")
    mark = [str(harness), "mark", "out", "--as", "ann", "--no-open"]
    started = time.monotonic()
    with subprocess.Popen(
        mark, cwd=folder, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            found = (re.search(r"http://\S+", line) for line in server.stdout)
            address = next(match[0] for match in found if match)
            times = {"Start the server": [time.monotonic() - started]}
            times["Open the class"] = [page.load(address) for _ in range(REPEATS)]
            page.load(f"{address}#student=100000")
            times["Open the next student"] = [page.press("n") for _ in range(REPEATS)]
            times["Save a mark, and show it"] = []
            times["Finish, after one changed mark"] = []
            for _ in range(REPEATS):
                times["Save a mark, and show it"].append(page.press("1"))
                times["Finish, after one changed mark"].append(page.press("F"))
        finally:
            server.kill()
            page.close()
    return {step: statistics.median(all_times) for step, all_times in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("harness", type=Path, help="the binary, from a release build")
    parser.add_argument("--size", type=int, default=1000, metavar="N")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        times = measure(args.harness.resolve(), Path(folder), args.size)
    print(f"| With {args.size:,} students | Time |")
    print("|---|---|")
    for step, seconds in times.items():
        print(f"| {step} | {seconds:.2f} s |")


if __name__ == "__main__":
    main()
