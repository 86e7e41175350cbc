"""Run a course of tests/frameworks/courses in this folder with its own tools, and no harness.

The argument is the course's name. This prints JSON: `tests` holds each test's name and whether it
passed, and `score` the total.
"""

import ast
import glob
import io
import json
import os
import re
import subprocess
import sys
import unittest
from xml.etree import ElementTree

JARS = "/usr/share/java"
JUNIT_5 = (
    "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons "
    "junit-platform-console junit-platform-engine junit-platform-launcher "
    "junit-platform-reporting opentest4j opentest4j-reporting-events "
    "opentest4j-reporting-schema apiguardian-api picocli univocity-parsers junit4 hamcrest"
)


def run(*words, check=False):
    return subprocess.run(
        words, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=check
    )


def from_junit_xml(path):
    tests = []
    for case in ElementTree.parse(path).iter("testcase"):
        kinds = {child.tag for child in case}
        if "skipped" not in kinds and case.get("status") != "notrun":
            name = re.match(r"\w+", case.get("name"))[0]
            tests.append((name, not kinds & {"failure", "error"}))
    return tests


def pytest():
    run(sys.executable, "-m", "pytest", "--junit-xml=report.xml")
    return from_junit_xml("report.xml")


def gradescope():
    from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

    sys.path[0] = os.getcwd()
    stream, stdout, sys.stdout = io.StringIO(), sys.stdout, io.StringIO()
    JSONTestRunner(stream=stream).run(unittest.defaultTestLoader.discover("tests"))
    sys.stdout = stdout
    result = json.loads(stream.getvalue())
    tests = [(t["name"].split()[0], t["status"] == "passed") for t in result["tests"]]
    print(json.dumps({**result, "tests": tests}))
    sys.exit()


def doctest():
    # The course's docstrings replace the student's, as if the student had left them alone.
    with open("src/till.py", "a") as own, open("examples/till.py") as course:
        for function in ast.parse(course.read()).body:
            own.write(f"{function.name}.__doc__ = {ast.get_docstring(function)!r}\n")
    files = {
        "src/till.py": ["till.add", "till.depth", "till.total"],
        "receipt.txt": ["receipt.txt"],
        "more_examples.py": ["more_examples.twice", "more_examples.Refund.refused"],
    }
    tests = []
    for file, names in files.items():
        said = run(sys.executable, "-m", "doctest", "-v", file).stdout
        passed = re.findall(r"(?m)^ +\d+ tests? in (\S+)$", said)
        tests += [(name.rpartition(".")[2], name in passed) for name in names]
    return tests


def java(jars, *words):
    path = ":".join(f"{JARS}/{jar}.jar" for jar in jars.split())
    sources = glob.glob("src/**/*.java", recursive=True)
    run("javac", "-cp", path, "-d", "classes", *sources, check=True)
    return run("java", "-cp", f"{path}:classes:src/test/resources", *words).stdout


def junit4():
    said = java("junit4 hamcrest", "org.junit.runner.JUnitCore", "shop.TillTest")
    failed = re.findall(r"(?m)^\d+\) (\w+)\(", said)
    # JUnit 4 names only the tests that fail, and counts the others.
    with open("src/test/java/shop/TillTest.java") as file:
        names = re.findall(r"(?m)^    @Test.* void (\w+)\(", file.read())
    assert re.search(rf"OK \({len(names)} tests|Tests run: {len(names)},", said), said
    return [(name, name not in failed) for name in names]


def junit5():
    launcher = "org.junit.platform.console.ConsoleLauncher"
    java(JUNIT_5, launcher, "-c=shop.TillTest", "--reports-dir=.")
    return from_junit_xml("TEST-junit-jupiter.xml")


def catch2():
    # Catch2 2 takes long to compile, so the object is kept for the next submission.
    if not os.path.exists("../tests.o"):
        run("g++", "-c", "tests/tests.cpp", "-o", "../tests.o", check=True)
    run("g++", "-Iinclude", "till.cpp", "../tests.o", check=True)
    report = ElementTree.fromstring(run("./a.out", "-r", "xml").stdout)
    return [
        (case.get("name"), case.find("OverallResult").get("success") == "true")
        for case in report.iter("TestCase")
    ]


def googletest():
    if not os.path.exists("../tests.o"):
        for name in ("tests", "main"):
            run("g++", "-c", f"tests/{name}.cpp", "-o", f"../{name}.o", check=True)
    objects = ["../tests.o", "../main.o", "-lgtest", "-pthread"]
    run("g++", "-Iinclude", "till.cpp", *objects, check=True)
    run("./a.out", "--gtest_output=xml:report.xml")
    return from_junit_xml("report.xml")


tests = globals()[sys.argv[1]]()
print(json.dumps({"tests": tests, "score": sum(passed for _, passed in tests)}))
