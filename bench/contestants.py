"""The ways to test a solution that the benchmark compares: by hand, the harness, and its peers."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import tempfile
import time
import uuid
import venv
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

PEERS = [
    "bapctools==2026.10.0",
    "online-judge-tools==11.5.1",
    "check50==3.5.0",
    "setuptools",
]
PEER_NAMES = ["bt", "oj", "check50"]
# Only these variables are passed on. Others, such as NODE_EXTRA_CA_CERTS, would slow the
# bare tools but not the harness, which would make the comparison unfair.
KEPT_VARIABLES = ["HOME", "LANG", "JAVA_HOME", "CARGO_HOME", "RUSTUP_HOME"]
# The command to run arrives as arguments, so this script never changes.
SHELL_LOOP = (
    'for input in data/secret/*.in; do "$@" < "$input" > /dev/null || exit; done'
)
# bt fails without PyPy, unless it is told of another Python.
BT_PYTHON = (
    "python3: {compile: 'python3 -m py_compile {files}', run: 'python3 {mainfile}'}"
)
CHECK50_CHECKS = """
import json, pathlib, shlex, check50

plan = json.loads((pathlib.Path(__file__).parent / "plan.json").read_text())

@check50.check()
def builds():
    "builds"
    if plan["build"]:
        check50.run(shlex.join(plan["build"])).exit(0, timeout=120)

def add(name, given, wanted):
    def check():
        got = check50.run(shlex.join(plan["run"])).stdin(given.strip(), prompt=False).stdout()
        if got.split() != wanted.split():
            raise check50.Failure("differs")
    check.__name__ = check.__qualname__ = check.__doc__ = name
    globals()[name] = check50.check(builds)(check)

for number, (given, wanted) in enumerate(plan["cases"]):
    add(f"case{number}", given, wanted)
"""


@dataclass(frozen=True)
class Language:
    file: str
    comment: str
    build: Sequence[str]
    run: Sequence[str]


LANGUAGES = {
    "C": Language(
        "queens.c", "//", ["gcc", "-O2", "queens.c", "-o", "a", "-lm"], ["./a"]
    ),
    "C++": Language(
        "queens.cpp",
        "//",
        ["g++", "-O2", "-std=gnu++20", "queens.cpp", "-o", "a"],
        ["./a"],
    ),
    "Java": Language("Queens.java", "//", ["javac", "Queens.java"], ["java", "Queens"]),
    "Python": Language("queens.py", "#", [], ["python3", "queens.py"]),
    "Go": Language("queens.go", "//", ["go", "build", "-o", "a", "queens.go"], ["./a"]),
    "Rust": Language(
        "queens.rs",
        "//",
        ["rustc", "-O", "--edition=2021", "queens.rs", "-o", "a"],
        ["./a"],
    ),
    "JavaScript": Language("queens.js", "//", [], ["node", "queens.js"]),
}


@dataclass(frozen=True)
class Room:
    """The paths that every `Desk` shares."""

    scratch: Path
    harness: Path
    # The temporary virtual environment in which the other graders are installed.
    peers: Path

    def install_peers(self) -> None:
        if not (self.peers / "bin/check50").exists():
            venv.create(self.peers, with_pip=True)
            pip = self.peers / "bin/pip"
            subprocess.run([pip, "install", "-q", *PEERS], check=True)


class Desk:
    """One solution and its cases, laid out so that every contestant can test it."""

    def __init__(
        self,
        room: Room,
        language: Language,
        source: str,
        cases: list[tuple[str, str]],
    ) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=room.scratch), "bench")
        self.harness, self.peers = room.harness, room.peers / "bin"
        self.language, self.source = language, source
        self.environment = {
            name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ
        }
        # A new environment avoids the start-up time of pyenv's shim and of packages' hooks.
        self.python = self.folder.parent / "python"
        venv.create(self.python, symlinks=True)
        self.environment["PATH"] = f"{self.python}/bin:{os.environ['PATH']}"
        self.empty_caches()
        for number, (given, wanted) in enumerate(cases):
            self.write(f"data/secret/{number:03}.in", given)
            self.write(f"data/secret/{number:03}.ans", wanted)
            self.write(f"test/{number:03}.in", given)
            self.write(f"test/{number:03}.out", wanted)
        inline = "".join(
            f"[[case]]\nstdin = {json.dumps(i)}\nexpect = {json.dumps(o)}\n"
            for i, o in cases
        )
        self.set_spec(inline)
        limits = "limits:\n  time_limit: 4\n"
        self.write(
            "problem.yaml",
            f"problem_format_version: 2025-09\nname: bench\nuuid: {uuid.uuid4()}\n{limits}",
        )
        self.write("../languages.yaml", BT_PYTHON)
        self.write("statement/problem.en.tex", "\\problemname{bench}\n")
        self.write(
            "checks/.cs50.yml",
            "check50:\n  files:\n    - !exclude '*'\n    - !include '?ueens.*'\n",
        )
        self.write("checks/__init__.py", CHECK50_CHECKS)
        self.write(
            "checks/plan.json",
            json.dumps({"build": language.build, "run": language.run, "cases": cases}),
        )
        self.edit()

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def set_spec(self, tables: str) -> None:
        head = 'format = 1\ntitle = "Bench"\nfile = "queens"\n'
        self.write("exercises/bench/exercise.toml", head + tables)

    def install(self, package: str) -> None:
        """Adds a package to the Python that the harness and the bare tools both use."""
        venv.create(self.python, symlinks=True, with_pip=True)
        subprocess.run([self.python / "bin/pip", "install", "-q", package], check=True)

    def edited(self) -> str:
        return f"{self.source}\n{self.language.comment} {uuid.uuid4()}\n"

    def edit(self) -> None:
        """Changes the solution, so that no contestant's cache holds it."""
        for folder in ["", "submissions/accepted/"]:
            self.write(folder + self.language.file, self.edited())

    def hand_in(self, students: int) -> None:
        """Replaces the solution with a different one for each student."""
        (self.folder / "submissions/accepted" / self.language.file).unlink()
        for student in range(students):
            self.write(
                f"submissions/accepted/student{student}/{self.language.file}",
                self.edited(),
            )

    def empty_caches(self) -> None:
        """Gives the harness and the peers new, empty cache folders. Go's own cache stays."""
        self.scratch = self.folder / f".scratch/{uuid.uuid4().hex[:8]}"
        # oj does not check for updates if its cache has a recent answer.
        latest = {"time": time.time() + 1e6, "version": "0.0.0"}
        known = {"online-judge-tools": latest, "online-judge-api-client": latest}
        self.write(f"{self.scratch}/online-judge-tools/pypi.json", json.dumps(known))
        self.environment.update(
            HARNESS_CACHE_DIR=f"{self.scratch}/harness", TMPDIR=str(self.scratch)
        )

    def call(self, *command: str | Path, passes: bool = True, **variables: str) -> None:
        """Runs a command and checks its exit status, so that a broken run is never timed."""
        ran = subprocess.run(
            command,
            cwd=self.folder,
            env={**self.environment, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        # The harness exits with 2 where it could not judge. Catch2 exits with its count of failures.
        is_fault = command[0] == self.harness and ran.returncode > 1
        if is_fault or (ran.returncode == 0) != passes:
            raise SystemExit(
                f"{command} failed:\n{ran.stdout.decode(errors='replace')[-3000:]}"
            )

    def build(self) -> None:
        if self.language.build:
            self.call(*self.language.build)

    def shell_loop(self) -> None:
        self.call("bash", "-c", SHELL_LOOP, "loop", *self.language.run)

    def test(self, *flags: str, exercise: str = "bench", passes: bool = True) -> None:
        self.call(
            self.harness, "test", exercise, self.language.file, *flags, passes=passes
        )

    def grade(self) -> None:
        out = self.scratch / "results"
        self.call(self.harness, "grade", "bench", "submissions/accepted", "--out", out)
        verdicts = {
            result["verdict"]
            for result in json.loads((out / "results.json").read_text())["submissions"]
        }
        if verdicts != {"pass"}:
            raise SystemExit(f"the class got {verdicts}")

    def bt(self, jobs: int = 2) -> None:
        self.call(self.peers / "bt", "run", "-B", "-G", f"-j{jobs}")

    def oj(self, jobs: int = 2) -> None:
        command = ["test", f"-j{jobs}", "-c", shlex.join(self.language.run)]
        self.call(self.peers / "oj", *command, XDG_CACHE_HOME=str(self.scratch))

    def check50(self) -> None:
        self.call(
            self.peers / "check50", "--dev", self.folder / "checks", "--output", "json"
        )
