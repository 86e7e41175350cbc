"""Run a file of tests as `python -m pytest` does, with the course's settings and plug-ins."""

from __future__ import annotations

import gc
import inspect
import os
import re
import sys
from collections.abc import Generator
from typing import TYPE_CHECKING, Any

import pytest
from harness_reporter import marks_on, scores_of

if TYPE_CHECKING:
    from harness_reporter import Fields, Reporter

    Wrapper = Generator[None, Any, None]

# The build sets this at the end of the file, to the names of pytest's settings files.
SETTINGS: list[str] = []
# This matches the lines in which pytest gives the address of a function or a module.
ADDRESSES = re.compile(r"\n *\+ +(where|and) .*<(function|module|bound method) .*")


class Plugin:
    def __init__(self, reporter: Reporter) -> None:
        self.reporter = reporter
        self.tests: dict[int, Fields] = {}
        self.stdout = sys.stdout
        self.has_failed_to_load = False
        # These describe the test that is running.
        self.outcome: Fields = {}
        self.printed = ""
        self.error: BaseException | None = None
        self.sides: tuple[Any, ...] = ()

    def fail_to_load(self, error: BaseException) -> None:
        self.has_failed_to_load = True
        # pytest wraps an error of an import in one of its own.
        if type(error).__module__.startswith("_pytest"):
            error = error.__cause__ or error.__context__ or error
        self.reporter.send(**self.reporter.describe_loading(error))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self) -> Wrapper:
        error = (yield).excinfo
        if error and not isinstance(error[1], pytest.UsageError):
            self.fail_to_load(error[1])

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self, config: Any) -> None:
        """Make pytest run every test, and run it in this process."""
        config.option.maxfail = 0
        config.option.tbstyle = "no"
        if hasattr(config.option, "numprocesses"):
            config.option.numprocesses, config.option.dist, config.option.tx = (
                0,
                "no",
                [],
            )

    def pytest_sessionstart(self, session: Any) -> None:
        if session.config.getoption("capture", "no") == "no":
            sys.stdout = self.stdout

    def pytest_collection(self) -> None:
        """Hide pytest's objects from the garbage collector, which saves a quarter of this step."""
        gc.freeze()

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        if report.when == "collect":
            self.fail_to_load(call.excinfo.value)

    def pytest_internalerror(self, excinfo: Any) -> None:
        """Report an exit that happened while the tests were being collected."""
        if not self.tests:
            self.fail_to_load(excinfo.value)

    def pytest_collectreport(self, report: Any) -> None:
        if not report.skipped:
            return
        path, line, reason = report.longrepr
        absent = re.search(r"could not import '([^']+)'", reason)
        if not absent:
            self.reporter.send("skipped", group="", message=reason)
            return
        # `importorskip` has failed, which may be for want of a library on this machine.
        place, said = (
            f"{os.path.basename(path)}:{line}",
            f"No module named '{absent[1]}'",
        )
        text = self.reporter.report(ModuleNotFoundError(), [place], said)
        self.reporter.send("raised", group="", frames=place, report=text)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collection_modifyitems(self, config: Any, items: list[Any]) -> Wrapper:
        """Number the tests before any plug-in reorders them, and choose among them afterwards."""
        for item in items:
            name, _, variant = item.name.partition("[")
            scope = ".".join(item.nodeid.partition("[")[0].split("::")[1:-1])
            self.tests[id(item)] = self.reporter.identify(scope, name, variant[:-1])
            for node in item.listchain() if self.reporter.runs_disabled else []:
                node.own_markers[:] = [m for m in node.own_markers if m.name != "skip"]
        yield
        self.reporter.find_submission_here()
        items[:] = [item for item in items if self.reporter.wants(self.identity(item))]
        has_timeouts = any(item.get_closest_marker("timeout") for item in items)
        if has_timeouts and not config.pluginmanager.hasplugin("timeout"):
            self.refuse(
                "they set timeouts, so run `python3 -m pip install pytest-timeout`"
            )

    def identity(self, item: Any) -> Fields:
        return self.tests.get(id(item), {"id": item.nodeid, "name": item.name})

    def refuse(self, why: str) -> None:
        self.reporter.send("unusable", message=why)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: Any) -> Wrapper:
        test = self.identity(item)
        function = getattr(item, "obj", None)
        self.outcome, self.printed, self.sides = {}, "", ()
        self.reporter.send("start", id=test["id"])
        error = (yield).excinfo
        if error:
            self.outcome = self.reporter.describe(error[1], is_assertion=False)
        outcome = {"event": "passed", "printed": self.printed, **self.outcome}
        self.reporter.send(
            **test, **marks_on(function), **scores_of(function), **outcome
        )

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self.sides = (left, right) if op in ("==", "is") else ()

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Wrapper:
        yield
        self.error = call.excinfo.value if call.excinfo else None
        if isinstance(self.error, pytest.FixtureLookupError):
            self.refuse(
                f"pytest has no fixture `{self.error.argname}`; install the plug-in that "
                "gives it, or add its conftest.py to `support`"
            )
        is_async = inspect.iscoroutinefunction(getattr(item, "obj", None))
        if is_async and self.error and "not natively supported" in str(self.error):
            self.refuse(
                "they are async, so run `python3 -m pip install pytest-asyncio`"
            )

    def pytest_runtest_logreport(self, report: Any) -> None:
        is_subtest = hasattr(report, "context")
        if not is_subtest:
            self.printed = report.capstdout + report.capstderr
        if self.outcome:
            return
        if report.skipped and not is_subtest:
            self.outcome = {"event": "skipped"}
        elif report.failed and self.error:
            is_assertion = isinstance(
                self.error, (AssertionError, pytest.fail.Exception)
            )
            self.outcome = self.reporter.describe(self.error, is_assertion, self.sides)
            self.outcome["message"] = ADDRESSES.sub("", self.outcome["message"])
            if is_subtest:
                self.outcome["subtest"] = subtest_name(report.context)
        elif report.failed:
            self.outcome = {"event": "failed", "message": report.longreprtext}


def subtest_name(context: Any) -> str:
    words = [f"[{context.msg}]"] if context.msg is not None else []
    values = ", ".join(f"{name}={value}" for name, value in context.kwargs.items())
    return " ".join([*words, f"({values})"] if values else words)


def has_settings(path: str) -> bool:
    """Say whether the course has settings, in the test file's folder or one above it."""
    parts = path.split("/")[:-1]
    folders = [os.path.join(".", *parts[:depth]) for depth in range(len(parts) + 1)]
    return any(
        os.path.exists(f"{folder}/{name}") for folder in folders for name in SETTINGS
    )


def run(reporter: Reporter, path: str) -> None:
    # Nothing above the working folder belongs to the course.
    options = ["--confcutdir", ".", path]
    if not has_settings(path):
        options += ["-c", os.devnull, "--rootdir", "."]
    if reporter.is_debugging:
        options.append("--capture=no")
    plugin = Plugin(reporter)
    # pytest writes its own report to the stream that it finds, and nobody is to see that.
    sys.stdout = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    try:
        status = pytest.main(options, plugins=[plugin])
    except Exception as error:
        if not plugin.has_failed_to_load:
            plugin.refuse(f"pytest does not start: {type(error).__name__}: {error}")
    except SystemExit:
        return
    else:
        if status == pytest.ExitCode.USAGE_ERROR and not plugin.has_failed_to_load:
            plugin.refuse("pytest refuses its settings, which may need a plug-in")
