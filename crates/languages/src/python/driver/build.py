"""Check the syntax of the files named, the main one first, and leave bytecode for runner.py."""

from __future__ import annotations

import builtins
import marshal
import sys
from importlib.machinery import PathFinder

from check_syntax import checked, compiled, read, refuse

if sys.platform == "win32":
    import nt as system
else:
    import posix as system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType

# An online editor has imported these modules. The first module that has a name supplies it.
SUPPLIED_WITH_NAMES = [
    "math",
    "itertools",
    "collections",
    "heapq",
    "bisect",
    "functools",
    "typing",
    "copy",
    "operator",
    "string",
    "random",
]
SUPPLIED_MODULES = [*SUPPLIED_WITH_NAMES, "re", "sys"]
# These names are supplied too, if sortedcontainers is installed.
SORTED_CONTAINERS = [
    "SortedList",
    "SortedKeyList",
    "SortedDict",
    "SortedSet",
    "sortedcontainers",
]
HAS_NOTEBOOK = "harness_notebook.py" in system.listdir()


def is_notebook(name: str) -> bool:
    if not HAS_NOTEBOOK:
        return False
    from harness_notebook import HEADING

    return read(f"source/{name}").startswith(HEADING)


def as_library(path: str, name: str) -> CodeType:
    """Compile a file whose definitions other code uses. In a notebook, each cell may fail alone."""
    if not is_notebook(name):
        return compiled(path, name)
    import harness_notebook

    return harness_notebook.compiled(read(path), name)


def checked_library(name: str) -> CodeType:
    try:
        return as_library(f"source/{name}", name)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        refuse(name, error)


def require_definition(name: str, spellings: list[str]) -> None:
    """Refuse a notebook if each cell that defines the only function or class has a syntax error."""
    import re

    from harness_notebook import COMPILE_ERRORS, cells_of, statements

    heading = re.compile(rf"\b(def|class)\s+({'|'.join(spellings)})\b")
    errors = []
    for line, cell in cells_of(read(f"source/{name}")):
        if not heading.search(cell):
            continue
        try:
            statements(cell, line, name)
        except COMPILE_ERRORS as error:
            errors.append(error)
        else:
            return
    if errors:
        refuse(name, errors[-1])


def blocks(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from blocks(constant)


def undefined_names(module: CodeType) -> set[str]:
    """Find the global names that a module reads and neither defines nor gets as builtins."""
    import dis

    loads = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
    loaded, stored = set(), {*dir(builtins), "ListNode", "TreeNode"}
    for block in blocks(module):
        # Reading instructions is slow, and most functions use only names that are known by now.
        if stored.issuperset(block.co_names):
            continue
        for step in dis.get_instructions(block):
            if step.opname in loads:
                loaded.add(step.argval)
            elif step.opname == "STORE_GLOBAL" or (
                step.opname == "STORE_NAME" and block is module
            ):
                stored.add(step.argval)
    return {name for name in loaded - stored if not name.startswith("_")}


def suppliers(names: set[str]) -> dict[str, str]:
    """Say which module supplies each name, importing no more of them than it takes."""
    found = {name: name for name in SUPPLIED_MODULES if name in names}
    found.update(
        (name, "sortedcontainers") for name in SORTED_CONTAINERS if name in names
    )
    for module_name in SUPPLIED_WITH_NAMES:
        if names <= found.keys():
            break
        module = __import__(module_name)
        for name in names.intersection(getattr(module, "__all__", dir(module))):
            found.setdefault(name, module_name)
    return found


def save(path: str, value: tuple[object, ...]) -> None:
    with open(path, "wb") as file:
        file.write(marshal.dumps(value))  # type: ignore[arg-type]


def save_with_driver(name: str, whole: CodeType, others: list[CodeType]) -> None:
    import opcode

    kind, *entries = map(str.split, read("api").splitlines())
    modifies = [entry.pop(0) == "true" for entry in entries]
    api = (kind == ["class"], entries, modifies, opcode.opmap["RAISE_VARARGS"])
    if is_notebook(name) and (kind == ["class"] or len(entries) == 1):
        require_definition(name, entries[0])
    own_classes = compiled("own_classes", "<nodes>")
    versions = {"whole.code": whole}
    if "cut" in system.listdir():
        try:
            versions["cut.code"] = as_library("cut", name)
        except SyntaxError:
            versions["cut.code"] = whole
    wanted = set().union(*map(undefined_names, others))
    for path, code in versions.items():
        supplied = suppliers(wanted | undefined_names(code))
        save(path, (code, (own_classes, api, supplied)))


def main() -> None:
    name = sys.argv[1]
    has_api = "api" in system.listdir()
    code = checked_library(name) if has_api else checked(name)
    others = list(map(checked_library, sys.argv[2:]))
    if has_api:
        save_with_driver(name, code, others)
    else:
        save("whole.code", (code, None))
    # A main file called random.py must not be what `import random` finds, nor hide its own package.
    stem = name.rpartition("/")[2].partition(".")[0]
    if stem in read("packages").split() or PathFinder.find_spec(stem, sys.path[1:]):
        system.unlink(f"source/{name}")


main()
