#!/usr/bin/env python3
"""Check that a harness binary gives the verdicts that are due, on any system or under Wine.

A reference must pass, a sample must get its folder's verdict, and a case whose name starts with
a verdict must get that one. All work is done in a folder whose name has a space and accents.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
WINE = str(ROOT / "scripts/wine/run")
EXTENSIONS = ["py", "java", "js", "go", "c", "cpp", "rs"]
SETS = ["conformance", "habits", "samples", "references"]
DEADLINE_SECONDS = 1200
# A list of boxes cannot have a cycle.
IMPOSSIBLE = ("rs", "wrong-answer: a list with a cycle")


@dataclass
class Submission:
    exercise: str
    file: Path
    # The verdict of the whole file. If it is None, each case's name gives that case's verdict.
    due: str | None

    @property
    def language(self) -> str:
        return self.file.suffix[1:]


@dataclass
class Harness:
    command: list[str]
    environment: dict[str, str]

    def test(self, submission: Submission, desk: Path) -> Any:
        file = desk / "work" / submission.file.name
        words = ["test", submission.exercise, str(file.relative_to(desk))]
        # Wine's services inherit the streams of the program that starts them, and outlive it.
        # A pipe would then never close, so the output goes to files.
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
            subprocess.run(
                [*self.command, *words, "--format", "json"],
                cwd=desk,
                env={**os.environ, **self.environment},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=errors,
                timeout=DEADLINE_SECONDS,
            )
            out.seek(0)
            errors.seek(0)
            printed, complaint = out.read(), errors.read()
        if not printed:
            return {"verdict": "error", "message": repr(complaint), "cases": []}
        return json.loads(printed)


def submissions(name: str) -> Iterator[Submission]:
    if name == "samples":
        for file in sorted(ROOT.glob("tests/submissions/*/*/*")):
            yield Submission(file.parents[1].name, file, file.parent.name)
    elif name == "references":
        for file in sorted(ROOT.glob("reference/*/*.*")):
            yield Submission(file.parent.name, file, "pass")
    else:
        for file in sorted(ROOT.glob(f"tests/{name}/*/solution.*")):
            yield Submission(file.parent.name, file, None)


def lay_out(submission: Submission, desk: Path) -> None:
    """Copy the file, with any header beside it, and its exercise unless that is built in."""
    for folder in ("work", "exercises"):
        shutil.rmtree(desk / folder, ignore_errors=True)
    (desk / "work").mkdir()
    source = submission.file.parent
    for file in [submission.file, *source.glob("*.h"), *source.glob("*.hpp")]:
        shutil.copy(file, desk / "work")
    if submission.due is None:
        shutil.copytree(source, desk / "exercises" / submission.exercise)


def is_as_named(name: str, verdict: str) -> bool:
    due, colon, _ = name.partition(":")
    if due == "fails":
        return verdict not in ("pass", "error", "skipped")
    return verdict == (due if colon else "pass")


def flaws(submission: Submission, result: Any, model: Any) -> Iterator[str]:
    """Say what is wrong with a result. `model` is the result to compare with, or None."""
    if not result["cases"] and result["verdict"] != submission.due:
        yield f"{result['verdict']}: {result.get('message')} {result.get('details', '')}"
        return
    if submission.due not in (None, result["verdict"]):
        yield f"it is {result['verdict']}, and should be {submission.due}"
    verdicts = [case["verdict"] for case in model["cases"]] if model else []
    if model and len(verdicts) != len(result["cases"]):
        yield f"the other binary gives {model['verdict']}, with other cases"
        return
    for index, case in enumerate(result["cases"]):
        name, verdict = case["name"], case["verdict"]
        is_named = submission.due is None and (submission.language, name) != IMPOSSIBLE
        if is_named and not is_as_named(name, verdict):
            yield f"`{name}` is {verdict}: {case['message']}\n{case['details']}"
        elif model and verdict != verdicts[index]:
            yield f"`{name}` is {verdict}, not {verdicts[index]}: {case['message']}"


@contextlib.contextmanager
def wine_kept_running() -> Iterator[None]:
    """Wine takes a second to start, and stays up for as long as any program of its does."""
    subprocess.run(
        [WINE, "cmd", "/c", "exit"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        check=True,
    )
    with subprocess.Popen(
        [WINE, "cmd"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as shell:
        try:
            yield
        finally:
            shell.communicate(b"exit\r\n")


def harness_at(binary: Path, cache: Path, *, is_under_wine: bool) -> Harness:
    cache.mkdir(parents=True, exist_ok=True)
    # No background process may be writing to the cache when this script deletes it.
    environment = {"HARNESS_SPEED_UPS": "wait"}
    if not is_under_wine:
        environment["HARNESS_CACHE_DIR"] = str(cache)
        return Harness([str(binary.resolve())], environment)
    temporary = cache.with_name("temporary")
    temporary.mkdir(exist_ok=True)
    folders = {"HARNESS_CACHE_DIR": cache, "WINETEMP": temporary, "WINETMP": temporary}
    for name, path in folders.items():
        environment[name] = "Z:" + str(path).replace("/", "\\")
    return Harness([WINE, str(binary.resolve())], environment)


def check(options: argparse.Namespace, home: Path) -> bool:
    desk = home / "José y María"
    desk.mkdir(parents=True, exist_ok=True)
    tested = harness_at(options.binary, desk / ".cache", is_under_wine=options.wine)
    other = None
    if options.compare_with:
        other = harness_at(
            options.compare_with, desk / ".other-cache", is_under_wine=False
        )
    tried: Counter[tuple[str, str]] = Counter()
    right: Counter[tuple[str, str]] = Counter()
    for name in options.sets:
        for submission in submissions(name):
            shown = submission.file.relative_to(ROOT).as_posix()
            if (
                submission.language not in options.languages
                or options.only not in shown
            ):
                continue
            lay_out(submission, desk)
            model = other.test(submission, desk) if other else None
            found = list(flaws(submission, tested.test(submission, desk), model))
            tried[name, submission.language] += 1
            right[name, submission.language] += not found
            print("WRONG" if found else "right", shown, flush=True)
            for flaw in found:
                print(f"      {flaw}", flush=True)
    for name, language in sorted(tried):
        print(
            f"{name}, .{language}: {right[name, language]} of {tried[name, language]} files get their verdicts"
        )
    return bool(tried) and right == tried


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--wine", action="store_true", help="run the binary under Wine")
    parser.add_argument(
        "--compare-with",
        type=Path,
        metavar="BINARY",
        help="each case must get the verdict that this binary gives",
    )
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument(
        "--languages", nargs="+", choices=EXTENSIONS, default=EXTENSIONS
    )
    parser.add_argument(
        "--only",
        default="",
        metavar="TEXT",
        help="take only the files whose paths have this text",
    )
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="FOLDER",
        help="work in this folder, and keep the build caches",
    )
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        home = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if options.wine:
            stack.enter_context(wine_kept_running())
        sys.exit(0 if check(options, home.resolve()) else 1)


main()
