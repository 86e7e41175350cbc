"""Check the syntax of the files named, which are in the folder `source`."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import NoReturn


def read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


def compiled(path: str, name: str) -> CodeType:
    return compile(read(path), name, "exec", dont_inherit=True)


def checked(name: str) -> CodeType:
    """Compile one of the submission's files, or report why not and exit."""
    try:
        return compiled(f"source/{name}", name)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        refuse(name, error)


def refuse(name: str, error: Exception) -> NoReturn:
    import traceback

    line = getattr(error, "lineno", None) or ""
    message = getattr(error, "msg", str(error)) or "the code is nested too deeply"
    details = "".join(traceback.format_exception_only(type(error), error))
    fields = [type(error).__name__, message.partition("\n")[0], details]
    print("\n\x1eharness", f"{name}:{line}", *fields, sep="\n", file=sys.stderr)
    sys.exit(1)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        checked(argument)
