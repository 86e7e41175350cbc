"""Run a notebook's cells as Jupyter does: an error stops its own cell, and the later cells run.

The script's format is in crates/base/src/notebook/mod.rs. Every case loads this module, so it imports
only what is built into the interpreter.
"""

from __future__ import annotations

import _ast
import builtins
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType
    from typing import Any

HEADING = "# The code cells of "
CELL_HEADING = "# %% cell "
# A cell's statements take the place of `pass`.
GUARD = "try: pass\nexcept:\n if not __stop_cell__(): raise"
MOST_REPORTS = 40
COMPILE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)

# Each stopped cell has one report here, in the form that stopped_cells.rs reads.
reports: list[str] = []
listeners: list[Callable[[str], object]] = []


def display(*values: object, **_options: object) -> None:
    for value in values:
        print(repr(value))


def cells_of(script: str) -> Iterator[tuple[int, str]]:
    """Give the line of each cell's heading, and its text. The script's own top comes first."""
    lines = script.split("\n")
    starts = [0]
    for index, line in enumerate(lines):
        if line.startswith(CELL_HEADING) and line[len(CELL_HEADING) :].isdigit():
            starts.append(index)
    for start, end in zip(starts, [*starts[1:], len(lines)]):
        yield start + 1, "\n".join(lines[start:end]).rstrip()


def statements(text: str, line: int, name: str) -> list[Any]:
    """Parse a text that starts at this line of the file."""
    padded = "\n" * (line - 1) + text
    tree: Any = compile(padded, name, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    # Some mistakes, such as `return` outside a function, show only when the tree is compiled.
    compile(tree, name, "exec", dont_inherit=True)
    # `global` does nothing here, and in one script it may not follow an earlier cell's assignment.
    return [node for node in tree.body if not isinstance(node, _ast.Global)]


def guarded(cell: str, line: int, name: str) -> list[Any]:
    try:
        body = statements(cell, line, name)
    except COMPILE_ERRORS as error:
        message = getattr(error, "msg", str(error)) or "the code is nested too deeply"
        at = getattr(error, "lineno", None) or line + 1
        body = statements(f"raise SyntaxError({message!r})", at, name)
    if not body:
        return []
    [guard] = statements(GUARD, line, name)
    guard.body = body
    return [guard]


def compiled(script: str, name: str) -> CodeType:
    """Compile a notebook's script so that each cell is guarded, and no line changes its number."""
    (_, top), *cells = cells_of(script)
    body = statements(top, 1, name)
    for line, cell in cells:
        body += guarded(cell, line, name)
    return compile(_ast.Module(body, []), name, "exec", dont_inherit=True)


def stop_cell() -> bool:
    """Report the error that is being handled. Return False if it must end the whole notebook."""
    _, error, step = sys.exc_info()
    if not step or not isinstance(error, (Exception, SystemExit)):
        return False
    if step.tb_frame.f_globals.get("__name__") == "__main__":
        return False
    path = step.tb_frame.f_code.co_filename
    outermost = innermost = step.tb_lineno
    while step:
        if step.tb_frame.f_code.co_filename == path:
            innermost = step.tb_lineno
        step = step.tb_next
    try:
        message = " ".join(str(error).split())[:300]
    except Exception:
        message = ""
    fields = [path, f"{outermost} {innermost}", type(error).__name__, message]
    report = "\x1estopped\n" + "\n".join(fields) + "\n"
    if report not in reports and len(reports) < MOST_REPORTS:
        reports.append(report)
        for listener in listeners:
            listener(report)
    return True


def guard_imported_notebooks() -> None:
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader
    usual = loader.source_to_code

    def source_to_code(
        self: Any, data: Any, path: Any, *more: Any, **options: Any
    ) -> Any:
        if isinstance(data, bytes) and data.startswith(HEADING.encode()):
            return compiled(data.decode(), path)
        return usual(self, data, path, *more, **options)

    loader.source_to_code = source_to_code


vars(builtins).update(display=display, __stop_cell__=stop_cell)
guard_imported_notebooks()
