"""Print each library that some Python files need, as a module and the package that holds it.

The arguments are a folder of the files, then the names of the modules that are no libraries.
A module that is not installed here is printed alone.
"""

from __future__ import annotations

import ast
import importlib.metadata
import importlib.util
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

# A test uses a pytest plug-in without importing it. These marks and fixtures show that it does.
PLUG_IN_MARKS = {
    "asyncio": "pytest_asyncio",
    "dependency": "pytest_dependency",
    "order": "pytest_order",
    "timeout": "pytest_timeout",
}
PLUG_IN_FIXTURES = {
    "benchmark": "pytest_benchmark",
    "fs": "pyfakefs",
    "mocker": "pytest_mock",
}


def imported(nodes: list[ast.AST]) -> Iterator[str]:
    """The top-level packages that these nodes import."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
            yield node.module.split(".")[0]


def plug_ins(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if (
            isinstance(node, ast.Attribute)
            and getattr(node.value, "attr", "") == "mark"
        ):
            if node.attr in PLUG_IN_MARKS:
                yield PLUG_IN_MARKS[node.attr]
        elif isinstance(node, ast.arg) and node.arg in PLUG_IN_FIXTURES:
            yield PLUG_IN_FIXTURES[node.arg]


def is_standard(module: str) -> bool:
    spec = importlib.util.find_spec(module)
    if spec is None:
        return module in getattr(sys, "stdlib_module_names", ())
    origin = Path(spec.origin or "")
    is_installed = "site-packages" in origin.parts or "dist-packages" in origin.parts
    is_in_library = Path(sysconfig.get_path("stdlib")) in origin.parents
    return spec.origin in ("built-in", "frozen") or (is_in_library and not is_installed)


def packages_by_module() -> dict[str, str]:
    packages = {}
    for package in importlib.metadata.distributions():
        modules = (package.read_text("top_level.txt") or "").split()
        modules += [file.parts[0].split(".")[0] for file in package.files or []]
        provider = f"{package.metadata['Name']} {package.version}"
        packages.update(dict.fromkeys(modules, provider))
    return packages


def main() -> None:
    folder, own = Path(sys.argv[1]), {"__main__", *sys.argv[2:]}
    certain: set[str] = set()
    possible: set[str] = set()
    for path in folder.iterdir():
        try:
            tree = ast.parse(path.read_bytes())
        except (SyntaxError, ValueError):
            # `verify` reports a file that does not compile.
            continue
        nodes = list(ast.walk(tree))
        # An import inside a `try` or a function may be optional, so it counts only if it works here.
        certain.update(imported(list(tree.body)))
        possible.update(imported(nodes), plug_ins(nodes))
    libraries = sorted(module for module in possible - own if not is_standard(module))
    packages = packages_by_module() if libraries else {}
    for module in libraries:
        if module in packages:
            print(module, packages[module])
        elif module in certain:
            print(module)


main()
