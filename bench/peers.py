"""The other graders, and the files that they need."""

PEERS = [
    "bapctools==2026.10.0",
    "online-judge-tools==11.5.1",
    "check50==3.5.0",
    "setuptools",
]
PEER_NAMES = ["bt", "oj", "check50"]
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
