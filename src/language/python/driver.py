"""Find the entry in a submission's module, call it, and encode what it returns (see wire.rs)."""

from __future__ import annotations

import builtins
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import ModuleType
    from typing import Any, BinaryIO
else:
    ModuleType = type(sys)

MAX_DEPTH = 16
TAKES_STAR_ARGS = 0x04
RECEIVERS = ("self", "cls", "this")


class CallableModule(ModuleType):
    """Lets `bisect(items, x)` and `bisect.bisect(items, x)` both work."""

    def __call__(self, *args: object, **keywords: object) -> object:
        return getattr(self, self.__name__)(*args, **keywords)


def supply(suppliers: dict[str, str]) -> None:
    """Add names to the builtins, where any definition of the student's comes first."""
    for name, module_name in suppliers.items():
        module = __import__(module_name)
        if name == module_name and hasattr(module, name):
            module.__class__ = CallableModule
        setattr(
            builtins, name, module if name == module_name else getattr(module, name)
        )


def decode(request: BinaryIO) -> Any:
    line = request.readline()
    tag, body = line[:1], line[1:]
    if tag == b"i":
        return int(body)
    if tag == b"l":
        return [decode(request) for _ in range(int(body))]
    if tag == b"s":
        return request.read(int(body) + 1)[:-1].decode()
    return float(body) if tag == b"d" else body == b"1\n"


def encode_text(tag: bytes, text: str) -> bytes:
    content = text.encode(errors="surrogatepass")
    return b"%b%d\n%b\n" % (tag, len(content), content)


def encode(value: Any, holders: tuple[int, ...] = ()) -> bytes:
    if isinstance(value, bool):
        return b"b%d\n" % value
    if isinstance(value, int):
        return (
            b"i%d\n" % value
            if value.bit_length() < 4000
            else encode_text(b"o", "a huge number")
        )
    if isinstance(value, str):
        return encode_text(b"s", value)
    if isinstance(value, float) or type(value).__name__ in ("Fraction", "Decimal"):
        return f"d{float(value)!r}\n".encode()
    if id(value) in holders or len(holders) > MAX_DEPTH:
        return encode_text(b"o", "a list that holds itself or is nested too deeply")
    holders = (*holders, id(value))
    if hasattr(type(value), "tolist"):  # The arrays and numbers of numpy and array.
        return encode(value.tolist(), holders)
    if hasattr(type(value), "__iter__") and not isinstance(
        value, (dict, bytes, bytearray)
    ):
        items = [
            b"i%d\n" % x
            if type(x) is int and x.bit_length() < 64
            else encode(x, holders)
            for x in value
        ]
        return b"l%d\n%b" % (len(items), b"".join(items))
    return encode_text(b"o", describe(value))


def describe(value: object) -> str:
    if value is None:
        return "None"
    if isinstance(value, dict):
        return "a dict"
    return (
        "a function" if callable(value) else f"an object of type {type(value).__name__}"
    )


def unwrapped(function: Any) -> Any:
    """Look through decorators, which name what they wrap."""
    for _ in range(MAX_DEPTH):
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


def entries(
    module: ModuleType, spellings: list[str], count: int
) -> Iterator[Callable[..., Any] | None]:
    """Yield what might be called, the best first."""
    classes = list(classes_in(module, set()))
    # Methods that were pasted without their class line.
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
            # The library's `gcd` must not answer for a method that the student wrote.
            if is_from_library(function, module):
                imported.append(function)
            else:
                yield function
        yield from (method(owner, name, count) for owner in classes)
    yield from imported


def answer(module: ModuleType, spellings: list[str]) -> bytes:
    with open(3, "rb") as request:
        args = decode(request)
    entry = next(filter(None, entries(module, spellings, len(args))), None)
    if entry is None:
        holders = [module, *classes_in(module, set())]
        return b"m\n" + encode(
            [name for name in spellings if any(hasattr(h, name) for h in holders)]
        )
    result = entry(*args)
    if hasattr(type(result), "__await__"):
        import asyncio

        result = asyncio.run(result)
    return encode(result)
