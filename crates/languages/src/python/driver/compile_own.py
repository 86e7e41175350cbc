"""Compile the harness's own modules, which are named without their `.py`, for runner.py to load."""

from __future__ import annotations

import marshal
import sys

from check_syntax import read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType


def compiled_own(stem: str) -> CodeType:
    """Compile a module so that no case has to import `__future__`."""
    text = read(f"{stem}.py").replace("from __future__ import annotations", "")
    flags = annotations.compiler_flag
    code: CodeType = compile(
        text, f"<{stem}>", "exec", flags, dont_inherit=True, optimize=2
    )
    return code


def save(path: str, code: CodeType, header: bytes = b"") -> None:
    with open(path, "wb") as file:
        file.write(header + marshal.dumps(code))


def main() -> None:
    magic = sys.modules["_frozen_importlib_external"].MAGIC_NUMBER
    save("runner.pyc", compiled_own("runner"), header=magic + bytes(12))
    for stem in sys.argv[1:]:
        save(f"{stem}.code", compiled_own(stem))


main()
