"""Find an exercise's functions, or its class and methods, in a submission's module."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import ModuleType
    from typing import Any

MAX_DECORATORS = 16
TAKES_STAR_ARGS = 0x04
RECEIVERS = ("self", "cls", "this")


class Missing(Exception):
    """Says that an entry is missing, with the names that exist or why one cannot be called."""

    def __init__(self, found: list[str], why: str | None = None) -> None:
        self.found, self.why = found, why


def unwrapped(function: Any) -> Any:
    """Find the function inside any decorators that name what they wrap."""
    for _ in range(MAX_DECORATORS):
        function = getattr(function, "__wrapped__", function)
    return function


def takes(function: Any, count: int) -> bool:
    """Say whether a call with this many arguments could work."""
    for layer in (function, unwrapped(function)):
        if not hasattr(layer, "__code__"):
            continue
        code, given = layer.__code__, count + hasattr(function, "__self__")
        if not code.co_flags & TAKES_STAR_ARGS:
            return bool(
                code.co_argcount - len(layer.__defaults__ or ())
                <= given
                <= code.co_argcount
            )
    if hasattr(function, "__code__"):
        return True
    return callable(function) and not isinstance(function, type)


def first_parameter(function: Any) -> str | None:
    code = getattr(unwrapped(function), "__code__", None)
    return code.co_varnames[0] if code and code.co_argcount else None


def classes_in(holder: ModuleType | type, seen: set[type]) -> Iterator[type]:
    """Yield the classes in a module or class, and those in them, the last defined first."""
    for value in reversed(list(vars(holder).values())):
        if isinstance(value, type) and value not in seen:
            seen.add(value)
            yield value
            yield from classes_in(value, seen)


def method(owner: type, name: str, count: int) -> Callable[..., Any] | None:
    """Make a function of a class's method, if it can take this many arguments."""
    if name.startswith("__"):
        name = f"_{owner.__name__.lstrip('_')}{name}"
    member = next(
        (vars(base)[name] for base in owner.__mro__ if name in vars(base)), None
    )
    if member is None:
        return None
    function: Callable[..., Any] = getattr(owner, name)
    is_static = isinstance(member, (staticmethod, classmethod))
    lacks_self = first_parameter(function) not in (*RECEIVERS, None)
    if (is_static or lacks_self) and takes(function, count):
        return function
    constructor = getattr(owner, "__init__")  # noqa: B009
    if is_static or not takes(function, count + 1):
        return None
    if takes(constructor, 1):
        return lambda *args: getattr(owner(), name)(*args)
    if takes(constructor, count + 1):  # As in `Board(n).count(n)`.
        return lambda *args: getattr(owner(*args), name)(*args)
    return None


def is_from_library(function: Any, module: ModuleType) -> bool:
    """Say whether a function is defined in a module outside the submission."""
    home = sys.modules.get(getattr(function, "__module__", ""), module)
    path = getattr(home, "__file__", None) or ""
    is_function = isinstance(function, (type(len), type(takes)))
    return is_function and not path.startswith(module.__path__[-1])


def candidates(
    module: ModuleType, spellings: list[str], count: int
) -> Iterator[Callable[..., Any] | None]:
    """Yield what might be called, the best first."""
    classes = list(classes_in(module, set()))
    # These methods were pasted without their class line.
    loose = {
        name: value
        for name, value in vars(module).items()
        if hasattr(value, "__get__") and first_parameter(value) == "self"
    }
    imported = []
    for name in spellings:
        yield from (
            method(owner, name, count)
            for owner in classes
            if owner.__name__ == "Solution"
        )
        if name in loose:
            yield method(type("Solution", (), loose), name, count)
        elif takes(vars(module).get(name), count):
            function = vars(module)[name]
            # The library's `gcd`, say, must not be called in place of the student's method.
            if is_from_library(function, module):
                imported.append(function)
            else:
                yield function
        yield from (method(owner, name, count) for owner in classes)
    yield from imported


def own_functions(holders: list[Any], module: ModuleType) -> list[str]:
    members = (member for holder in holders for member in vars(holder).items())
    functions = ((name, getattr(value, "__func__", value)) for name, value in members)
    return [
        name
        for name, function in functions
        if hasattr(unwrapped(function), "__code__")
        and not is_from_library(function, module)
        and not name.endswith("__")
    ]


def is_own(owner: type, module: ModuleType) -> bool:
    path = getattr(sys.modules.get(owner.__module__), "__file__", None) or ""
    return path.startswith(module.__path__[-1])


def find_function(module: ModuleType, spellings: list[str], count: int) -> Any:
    for function in filter(None, candidates(module, spellings, count)):
        return function
    classes = [owner for owner in classes_in(module, set()) if is_own(owner, module)]
    raise Missing(own_functions([module, *classes], module))


def find_class(module: ModuleType, spellings: list[str], count: int) -> Any:
    classes = list(classes_in(module, set()))
    for name in spellings:
        for owner in (
            vars(module).get(name),
            *(c for c in classes if c.__name__ == name),
        ):
            if not isinstance(owner, type):
                continue
            constructor = getattr(owner, "__init__")  # noqa: B009
            is_unwritten = constructor is object.__init__ and "__new__" not in vars(
                owner
            )
            if not takes(constructor, count + 1) or (count and is_unwritten):
                raise Missing([name], wrong_parameters(f"{name}.__init__", count))
            return owner
    raise Missing([owner.__name__ for owner in classes if is_own(owner, module)])


def find_method(
    module: ModuleType, instance: object, spellings: list[str], count: int
) -> Any:
    owner = type(instance)
    for name in spellings:
        if isinstance(getattr(owner, name, None), property) and not count:
            return lambda name=name: getattr(instance, name)
        bound = getattr(instance, name, None)
        if takes(bound, count):
            return bound
        if callable(bound):
            raise Missing([name], wrong_parameters(name, count))
        if hasattr(owner, name):
            why = f"the attribute self.{name} hides the method {name}; rename the attribute"
            raise Missing([name], why)
    raise Missing(own_functions(list(owner.__mro__), module))


def wrong_parameters(name: str, count: int) -> str:
    more = f" and {count} more parameter{'s' * (count > 1)}" if count else " alone"
    return f"{name} must take self{more}"


def find_node_class(module: ModuleType, name: str) -> type | None:
    """Look in the main file, then in the modules that it has imported from beside it."""
    for holder in (module, *sys.modules.values()):
        names = getattr(holder, "__dict__", {})
        is_beside = str(names.get("__file__")).startswith(module.__path__[-1])
        if is_beside and isinstance(owner := names.get(name), type):
            return owner
    # The class may be inside another class, as `LinkedList.Node` is.
    inner = (owner for owner in classes_in(module, set()) if owner.__name__ == name)
    return next(inner, None)
