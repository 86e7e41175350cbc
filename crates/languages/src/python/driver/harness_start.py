"""Run a file of tests in the working folder.

Arguments: its framework, its path, and any files that the tests may call but not read.
"""

from __future__ import annotations

import faulthandler
import importlib
import os
import sys


def add_wheels() -> None:
    """Put the course's wheels on the path. A course may bring a library, or pytest, as one."""
    for folder, _, names in os.walk(os.getcwd()):
        sys.path += [
            os.path.join(folder, name)
            for name in sorted(names)
            if name.endswith(".whl")
        ]


def fork_by_default() -> None:
    """Have `multiprocessing` fork. From Python 3.14 it uses a socket, which the sandbox refuses."""
    context = importlib.import_module("multiprocessing.context")
    context._default_context._default_context = context._concrete_contexts["fork"]


def main() -> None:
    script, framework, path, *unreadable = sys.argv
    # The working folder joins the path only once the framework is loaded, so that no file of the
    # student's can stand in for a part of it.
    own_folder = os.path.dirname(script)
    sys.path[0] = own_folder
    add_wheels()
    faulthandler.enable(all_threads=False)
    if sys.platform == "win32":
        sys.stdout.reconfigure(newline="\n")
        sys.stderr.reconfigure(newline="\n")
    if sys.version_info >= (3, 14) and sys.platform == "linux":
        fork_by_default()
    reporter = importlib.import_module("harness_reporter").Reporter()
    if "notebook" in sys._xoptions:
        reporter.stopped_cells = importlib.import_module("harness_notebook").reports
    try:
        adapter = importlib.import_module(f"harness_{framework}")
    except ImportError as error:
        reporter.send("missing", message=str(error))
        return
    if unreadable:
        importlib.import_module("harness_unreadable").guard(unreadable, path)
    sys.path[sys.path.index(own_folder)] = os.getcwd()
    sys.argv[:] = [path]
    adapter.run(reporter, path)
    reporter.send("done")


main()
