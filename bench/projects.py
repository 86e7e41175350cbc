"""Sets up a course of tests/projects, to test with the harness and with its own commands."""

from __future__ import annotations

import shutil
from dataclasses import dataclass
from pathlib import Path

from contestants import Desk, Language, Room

COURSES = Path(__file__).resolve().parent.parent / "tests/projects"


@dataclass(frozen=True)
class Project:
    # The student's file that is edited.
    file: str
    # A line for the shell that does all that the exercise does.
    commands: str
    # A line for the shell that removes what an earlier run has built or cached.
    clean: str


PROJECTS = {
    "Make": Project(
        "src/stack.c",
        "make main && echo 1 2 3 | ./main && ./main </dev/null && make test",
        "rm -f main run-tests */*.o",
    ),
    "Jest": Project(
        "src/words.js",
        "jest --reporters=default --reporters=jest-junit",
        'rm -rf "$TMPDIR"/jest*',
    ),
}


class Course:
    """One student's copy of a project, in the folder `work`, beside the exercise."""

    def __init__(self, room: Room, name: str) -> None:
        self.project = PROJECTS[name]
        course = COURSES / name.lower()
        right = course / "class/right"
        language = Language(f"work/{self.project.file}", "//", [], [])
        source = (right / self.project.file).read_text()
        self.desk = Desk(room, language, source, [])
        for given, place in [
            (course / "exercise", "exercises/bench"),
            (course / "exercise", "work"),
            (right, "reference/bench"),
            (right, "work"),
        ]:
            shutil.copytree(given, self.desk.folder / place, dirs_exist_ok=True)
        (self.desk.folder / "work/exercise.toml").unlink()
        jest = shutil.which("jest")
        if jest:
            packages = Path(jest).resolve().parents[2]
            self.desk.environment["NODE_PATH"] = str(packages)
        self.desk.command("verify bench --update")
        self.by_hand()

    def test(self) -> None:
        self.desk.call(self.desk.harness, "test", "bench", "work")

    def by_hand(self) -> None:
        self.desk.call("sh", "-c", f"cd work && {self.project.commands}")

    def from_clean(self) -> None:
        line = f"cd work && {self.project.clean} && {self.project.commands}"
        self.desk.call("sh", "-c", line)
