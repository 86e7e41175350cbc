#!/usr/bin/env python3
"""Tests every sample, reference and known mistake with and without shared runtimes, and compares."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Iterator

PROJECT = Path(__file__).resolve().parent.parent
# The other languages never share a runtime.
SUFFIXES = {".java", ".py", ".js"}
# Near a time limit, two runs can differ by chance, so cases with these verdicts are not compared.
DECIDED_BY_THE_CLOCK = {"time-limit", "skipped"}


def submissions() -> Iterator[tuple[str, Path]]:
    for root in [PROJECT / "reference", PROJECT / "tests/submissions"]:
        for path in sorted(root.rglob("*")):
            if path.suffix in SUFFIXES:
                yield path.relative_to(root).parts[0], path


def cases(harness: Path, exercise: str, path: Path, runtime: str) -> list[Any]:
    command = [harness, "test", exercise, path, "--format", "json", "--jobs", "1"]
    ran = subprocess.run(
        [str(word) for word in command],
        cwd=tempfile.gettempdir(),
        env={**os.environ, "HARNESS_RUNTIME": runtime},
        capture_output=True,
        text=True,
    )
    if ran.returncode not in (0, 1):
        raise SystemExit(f"{path} could not be graded:\n{ran.stdout}{ran.stderr}")
    return list(json.loads(ran.stdout)["cases"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("harness", type=Path, help="a release build of the harness")
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="take only every Nth file"
    )
    options = parser.parse_args()
    harness = options.harness.resolve()

    def both_ways(submission: tuple[str, Path]) -> tuple[int, int, bool]:
        shared = cases(harness, *submission, "")
        shared_count = sum(case["shared"] for case in shared)
        if shared_count == 0:
            return len(shared), 0, False
        fresh = cases(harness, *submission, "fresh")
        one, other = ([case["verdict"] for case in run] for run in [shared, fresh])
        differs = len(one) != len(other) or any(
            mine != theirs and not {mine, theirs} & DECIDED_BY_THE_CLOCK
            for mine, theirs in zip(one, other)
        )
        if differs:
            print(f"{submission[1]}:\n  shared {one}\n  fresh  {other}", flush=True)
        return len(shared), shared_count, differs

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        tallies = list(pool.map(both_ways, list(submissions())[:: options.every]))
    run, shared, differing = (sum(column) for column in zip(*tallies))
    print(f"{len(tallies)} files, {run} cases, {shared} shared, {differing} differ")
    raise SystemExit(differing > 0 or shared == 0)


if __name__ == "__main__":
    main()
