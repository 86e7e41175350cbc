"""The ways to test a solution that the benchmark compares: by hand, the harness, and its peers."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
import uuid
import venv
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from peers import BT_PYTHON, CHECK50_CHECKS, PEERS
from processes import BrokenRun, Terminal, Usage, usage_of

# Only these variables are passed on. Others, such as NODE_EXTRA_CA_CERTS, would slow the
# bare tools but not the harness, which would make the comparison unfair.
KEPT_VARIABLES = ["HOME", "LANG", "JAVA_HOME", "CARGO_HOME", "RUSTUP_HOME"]
# The command to run arrives as arguments, so this script never changes.
SHELL_LOOP = (
    'for input in data/secret/*.in; do "$@" < "$input" > /dev/null || exit; done'
)
CHECKED_LOOP = 'for input in data/secret/*.in; do "$@" < "$input" | cmp - "${input%.in}.ans" || exit; done'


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
class Settings:
    """What every row shares."""

    harness: Path
    # This folder holds the virtual environments in which solutions run.
    pythons: Path
    # The other graders are installed in this virtual environment.
    peers: Path
    has_peers: bool
    rounds: int
    slow_rounds: int
    warm_ups: int | None
    counts_cpu: bool


@dataclass(frozen=True)
class Room:
    """The place in which one row sets up its desks."""

    scratch: Path
    settings: Settings

    def install_peers(self) -> None:
        if not (self.settings.peers / "bin/check50").exists():
            install(self.settings.peers, PEERS)


def install(environment: Path, packages: Sequence[str]) -> None:
    venv.create(environment, symlinks=True, with_pip=bool(packages))
    if packages:
        subprocess.run(
            [environment / "bin/pip", "install", "-q", *packages], check=True
        )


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
        self.harness, self.peers = room.settings.harness, room.settings.peers / "bin"
        self.pythons = room.settings.pythons
        self.language, self.source = language, source
        self.environment = {
            name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ
        }
        self.use_python()
        self.empty_caches()
        for number, (given, wanted) in enumerate(cases):
            self.write(f"data/secret/{number:03}.in", given)
            self.write(f"data/secret/{number:03}.ans", wanted)
            self.write(f"test/{number:03}.in", given)
            self.write(f"test/{number:03}.out", wanted)
        self.case_tables = "".join(
            f"[[case]]\nstdin = {json.dumps(i)}\nexpect = {json.dumps(o)}\n"
            for i, o in cases
        )
        self.set_spec(self.case_tables)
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

    @staticmethod
    def empty(room: Room) -> Desk:
        """Makes a desk for work that has no single solution."""
        return Desk(room, LANGUAGES["Python"], "", [])

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def set_spec(self, tables: str) -> None:
        head = 'format = 1\ntitle = "Bench"\nfile = "queens"\n'
        self.write("exercises/bench/exercise.toml", head + tables)

    def remove(self, *names: str) -> None:
        """Deletes these folders, if they exist."""
        for name in names:
            if (self.folder / name).exists():
                shutil.rmtree(self.folder / name)

    def use_python(self, *packages: str) -> None:
        """Gives the harness and the bare tools a Python that has only these packages."""
        # A new environment avoids the start-up time of pyenv's shim and of packages' hooks.
        python = self.pythons / "-".join(["python", *packages])
        if not python.exists():
            install(python, packages)
        self.environment["PATH"] = f"{python}/bin:{os.environ['PATH']}"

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

    def call(
        self,
        *command: str | Path,
        passes: bool = True,
        shows: str = "",
        **variables: str,
    ) -> str:
        """Runs a command and checks its status and output, so that a broken run is never timed."""
        ran = subprocess.run(
            command,
            cwd=self.folder,
            env={**self.environment, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        output = ran.stdout.decode(errors="replace")
        # The harness exits with 2 where it could not judge. Catch2 exits with its count of failures.
        is_fault = command[0] == self.harness and ran.returncode not in (0, 1)
        if is_fault or (ran.returncode == 0) != passes or shows not in output:
            raise BrokenRun(
                f"{command} exited with {ran.returncode}, and had to show {shows!r}:\n{output[-3000:]}"
            )
        return output

    def command(self, line: str, passes: bool = True, shows: str = "") -> str:
        """Runs the harness with these arguments, and no shell."""
        return self.call(self.harness, *shlex.split(line), passes=passes, shows=shows)

    def shell(self, line: str, passes: bool = True, shows: str = "") -> str:
        return self.call("bash", "-c", line, passes=passes, shows=shows)

    def usage(self, line: str) -> Usage:
        """Runs the harness once with these arguments, and gives what it used."""
        command = [str(self.harness), *shlex.split(line)]
        return usage_of(command, self.folder, self.environment)

    def terminal(self, *command: str | Path) -> Terminal:
        return Terminal(command, self.folder, self.environment)

    def build(self) -> None:
        if self.language.build:
            self.call(*self.language.build)

    def shell_loop(self) -> None:
        self.call("bash", "-c", SHELL_LOOP, "loop", *self.language.run)

    def checked_loop(self) -> None:
        self.call("bash", "-c", CHECKED_LOOP, "loop", *self.language.run)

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
            raise BrokenRun(f"the class got {verdicts}")

    def bt(self, jobs: int = 2) -> None:
        self.call(self.peers / "bt", "run", "-B", "-G", f"-j{jobs}")

    def oj(self, jobs: int = 2) -> None:
        command = ["test", f"-j{jobs}", "-c", shlex.join(self.language.run)]
        self.call(self.peers / "oj", *command, XDG_CACHE_HOME=str(self.scratch))

    def check50(self) -> None:
        self.call(
            self.peers / "check50", "--dev", self.folder / "checks", "--output", "json"
        )
