"""Sets up the same dialogue for the harness and for check50."""

from __future__ import annotations

from itertools import accumulate

from contestants import LANGUAGES, Desk, Room

TURNS = range(1, 11)
# Each program asks for ten numbers, and prints the running sum after each one.
ADDERS = {
    "C": "#include <stdio.h>\nint main(void) { int n, sum = 0; for (int i = 0; i < 10; i++) {"
    ' printf("Number: "); if (scanf("%d", &n) == 1) printf("Sum %d\\n", sum += n); } }',
    "Java": "class Queens { public static void main(String[] args) { var in = new java.util.Scanner(System.in);"
    ' for (int i = 0, sum = 0; i < 10; i++) { System.out.print("Number: ");'
    ' System.out.println("Sum " + (sum += in.nextInt())); } } }',
    "Python": 'total = 0\nfor _ in range(10):\n    total += int(input("Number: "))\n    print("Sum", total)',
}
CHECK50_DIALOGUE = """
import json, pathlib, shlex, check50

plan = json.loads((pathlib.Path(__file__).parent / "plan.json").read_text())

@check50.check()
def adds():
    "adds"
    if plan["build"]:
        check50.run(shlex.join(plan["build"])).exit(0, timeout=120)
    program = check50.run(shlex.join(plan["run"]))
    for given, wanted in plan["cases"]:
        program.stdin(given).stdout(wanted, regex=False)
    program.exit(0)
"""


def dialogue(room: Room, language: str) -> Desk:
    turns = [(f"{n}", f"Sum {total}") for n, total in zip(TURNS, accumulate(TURNS))]
    desk = Desk(room, LANGUAGES[language], ADDERS[language], turns)
    tables = (f'{{ type = "{n}" }}, {{ expect = "{total}" }}' for n, total in turns)
    desk.set_spec(f"[[case]]\ndialogue = [{', '.join(tables)}]\n")
    desk.write("checks/__init__.py", CHECK50_DIALOGUE)
    return desk
