"""Read a request and write values, as wire.rs describes. A type is its code there, as in `[?i`.

`_json` is the part of `json` that is written in C. The rest takes longer to import than most cases run.
"""

from __future__ import annotations

import _json
import gc
import sys
import time

import nodes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# On Unix the channels are open already, as the descriptors that the two variables name.
if sys.platform == "win32":
    from nt import environ

    REQUEST, REPLY = environ["HARNESS_REQUEST"], environ["HARNESS_REPLY"]
else:
    REQUEST, REPLY = 3, 4

MAX_DEPTH = 16
LINKS = {"N": ("next",), "T": ("left", "right")}
NODE_NAMES = {"N": "ListNode", "T": "TreeNode"}
quote = _json.encode_basestring


class WindowsClock:
    """Read the CPU clock at most once a millisecond. It is slow to read, and moves less often."""

    def __init__(self) -> None:
        self.due_ns = self.last_ns = 0

    def read(self) -> int:
        now = time.perf_counter_ns()
        if now >= self.due_ns:
            self.due_ns, self.last_ns = now + 1_000_000, time.thread_time_ns()
        return self.last_ns


cpu_ns = WindowsClock().read if sys.platform == "win32" else time.thread_time_ns


class Signature:
    """Holds one entry's part of the descriptor."""

    def __init__(self, descriptor: str) -> None:
        params, result = descriptor.split(">")
        self.raises, self.prints = "^" in result, "." in result
        self.returns = result.rstrip("^.")
        self.params: list[str] = []
        self.watched: int | None = None
        kind = ""
        for code in params:
            if code == "&":
                self.watched = len(self.params)
                continue
            is_whole = code not in "[?{" and not kind.endswith("{")
            kind += code
            if is_whole:
                self.params.append(kind)
                kind = ""


class ScannerSettings:
    strict = True
    object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float

    @staticmethod
    def object_hook(mark: dict[str, Any]) -> dict[object, object]:
        return dict(mark["map"])


def read_request() -> tuple[list[Signature], list[list[Any]]]:
    with open(REQUEST, "rb", buffering=0) as request:
        text = request.read().decode()
    start = text.index("\n")
    # Looking for garbage among the new lists would take most of the time, now and in the call.
    gc.disable()
    calls, _ = _json.make_scanner(ScannerSettings)(text, start + 1)  # type: ignore[arg-type]
    gc.freeze()
    gc.enable()
    return list(map(Signature, text[:start].split(";"))), calls


def other(words: str) -> str:
    return f'{{"other":{quote(words)}}}'


def describe(value: object) -> str:
    for kind in (dict, list, tuple, str, int):
        if isinstance(value, kind):
            return "an int" if kind is int else f"a {kind.__name__}"
    return (
        "a function" if callable(value) else f"an object of type {type(value).__name__}"
    )


def refuse(_value: object) -> object:
    raise TypeError


def plain_json(items: list[Any]) -> str | None:
    """Write lists, numbers and strings quickly. Return None if there is anything else."""
    encoder = _json.make_encoder({}, refuse, quote, None, ":", ",", False, False, False)
    try:
        text = "".join(encoder(items, 0))
    except (TypeError, ValueError, RecursionError):
        return None
    return None if '{"' in text or "{}" in text else text


def is_plain(kind: str) -> bool:
    return "{" not in kind and kind[-1] not in LINKS


class Values:
    """Turns what JSON holds into arguments, and results into JSON."""

    def __init__(self, node_class: Callable[[str], type | None]) -> None:
        self.node_class = node_class
        self.shapes: dict[str, nodes.Shape] = {}
        # This time was spent in the student's generators, while their items were being written.
        self.students_ns = 0

    def shape(self, kind: str) -> nodes.Shape:
        if kind not in self.shapes:
            name, usual_links = NODE_NAMES[kind], list(LINKS[kind])
            own_name, field, links = nodes.OWN_CLASSES.get(
                name, (name, None, usual_links)
            )
            if owner := self.node_class(own_name):
                self.shapes[kind] = nodes.Shape(owner, field, links)
            else:
                owner = self.node_class(name) or getattr(nodes, name)
                self.shapes[kind] = nodes.Shape(owner, None, usual_links)
        return self.shapes[kind]

    def argument(self, value: Any, kind: str) -> object:
        if kind[-1] not in LINKS or value is None:
            return value
        if kind[0] == "?":
            return self.argument(value, kind[1:])
        if kind[0] == "[":
            return [self.argument(item, kind[1:]) for item in value]
        if kind[0] == "{":
            return {key: self.argument(item, kind[2:]) for key, item in value.items()}
        return self.shape(kind).build(value)

    def encode(self, value: Any, kind: str, holders: tuple[int, ...] = ()) -> str:
        kind = kind.lstrip("?")
        if value is None:
            return "null"
        if kind in LINKS:
            return self.encode_nodes(value, kind)
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, int):
            if value.bit_length() > 1000:
                return other("a huge number")
            fits = -(2**63) <= value < 2**63 or kind == "d"
            return f"{value:d}" if fits else other(f"{value:d}, which is too large")
        if isinstance(value, str):
            return quote(value)
        if isinstance(value, float) or type(value).__name__ in ("Fraction", "Decimal"):
            text = repr(float(value))
            return f'{{"double":"{text}"}}' if "n" in text else text
        if id(value) in holders or len(holders) > MAX_DEPTH:
            return other("a list that holds itself or is nested too deeply")
        return self.encode_collection(value, kind, (*holders, id(value)))

    def encode_collection(self, value: Any, kind: str, holders: tuple[int, ...]) -> str:
        if hasattr(type(value), "tolist"):  # The arrays and numbers of numpy and array.
            return self.encode(value.tolist(), kind, holders)
        is_map = hasattr(type(value), "keys") and hasattr(type(value), "items")
        if is_map and kind[0] == "{":
            text = is_plain(kind[2:]) and plain_json(list(value.items()))
            pairs = (
                f"[{self.encode(key, kind[1], holders)},{self.encode(item, kind[2:], holders)}]"
                for key, item in value.items()
            )
            return f'{{"map":{text or "[" + ",".join(pairs) + "]"}}}'
        if (
            is_map
            or isinstance(value, (bytes, bytearray))
            or not hasattr(type(value), "__iter__")
        ):
            return other(describe(value))
        if type(value) is not list:
            started = cpu_ns()
            value = list(value)
            self.students_ns += cpu_ns() - started
        inner = kind[1:] if kind[0] == "[" else "v"
        items = (self.encode(item, inner, holders) for item in value)
        return (is_plain(inner) and plain_json(value)) or f"[{','.join(items)}]"

    def encode_nodes(self, root: object, kind: str) -> str:
        try:
            slots, cycle = self.shape(kind).flatten(root)
        except nodes.NotNodes as error:
            return other(f"{describe(error.args[0])} in place of a {NODE_NAMES[kind]}")
        except nodes.TooLarge:
            return other("a tree of millions of nodes")
        text = self.encode(slots, "[i")
        return text if cycle is None else f'{{"cycle":{text},"to":{cycle}}}'
