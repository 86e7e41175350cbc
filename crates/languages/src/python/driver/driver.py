"""Make the calls of a request, and reply to each (see wire.rs)."""

from __future__ import annotations

import builtins
import sys

import entries
import nodes
import wire

if sys.platform == "win32":
    import nt as system
else:
    import posix as system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any
else:
    ModuleType = type(sys)

PRINT_MARK = b"\x1e"
# `int` and `float` refuse a text with these words. A function may let that error through on
# purpose.
BAD_NUMBERS = ("invalid literal for int", "could not convert string to float")


class CallableModule(ModuleType):
    """Lets `bisect(items, x)` and `bisect.bisect(items, x)` both work."""

    def __call__(self, *args: object, **keywords: object) -> object:
        return getattr(self, self.__name__)(*args, **keywords)


def supply(suppliers: dict[str, str]) -> None:
    """Add names to the builtins, so that any definition of the student's takes precedence."""
    vars(builtins).update(ListNode=nodes.ListNode, TreeNode=nodes.TreeNode)
    for name, module_name in suppliers.items():
        try:
            module = __import__(module_name)
        except ImportError:
            continue  # The message for the NameError names the library.
        if name == module_name and hasattr(module, name):
            module.__class__ = CallableModule
        setattr(
            builtins, name, module if name == module_name else getattr(module, name)
        )


def raised_at(error: Exception, source: str, raise_opcode: int) -> str | None:
    """Give the place of an error, if it comes from the student's own `raise` or `assert`."""
    step = error.__traceback__
    while step and step.tb_next:
        step = step.tb_next
    if not step:
        return None
    code = step.tb_frame.f_code
    path = code.co_filename
    if sys.platform == "win32":
        path = path.replace("\\", "/")
    is_elsewhere = path.startswith(("/", "<")) or path[1:3] == ":/"
    is_own = path.startswith(source) or not is_elsewhere
    # `raise "text"` is a mistake, for which Python raises a TypeError on the same line.
    is_misspoken = type(error) is TypeError and "derive from BaseException" in str(
        error
    )
    is_raised = code.co_code[step.tb_lasti] == raise_opcode and not is_misspoken
    is_bad_number = type(error) is ValueError and str(error).startswith(BAD_NUMBERS)
    if not is_own or not (is_raised or is_bad_number):
        return None
    return f"{path}:{step.tb_lineno}"


class Driver:
    def __init__(
        self,
        module: ModuleType,
        flush: Callable[[], None],
        is_class: bool,
        spellings: list[list[str]],
        modifies: list[bool],
        raise_opcode: int,
    ) -> None:
        self.module, self.flush = module, flush
        self.is_class, self.spellings, self.raise_opcode = (
            is_class,
            spellings,
            raise_opcode,
        )
        self.modifies = modifies
        self.values = wire.Values(lambda name: entries.find_node_class(module, name))
        self.channel = open(wire.REPLY, "wb")
        self.instance: object = None
        self.found: dict[int, Any] = {}
        self.started_ns = wire.cpu_ns()

    def run(self) -> None:
        # The request is kept to the end, since freeing a large one takes time too.
        self.request = wire.read_request()
        with self.channel:
            self.answer(*self.request)
            self.send(self.own_time())

    def answer(self, signatures: list[wire.Signature], calls: list[list[Any]]) -> None:
        for index, *args in calls:
            signature = signatures[index]
            try:
                entry = self.find(index, len(args))
            except entries.Missing as missing:
                why = f',"why":{wire.quote(missing.why)}' if missing.why else ""
                self.send(
                    f'?{{"found":{self.values.encode(missing.found, "[s")}{why}}}\n'
                )
                break
            args = list(map(self.values.argument, args, signature.params))
            self.send(self.call(index, entry, args, signature))

    def find(self, index: int, count: int) -> Any:
        if index not in self.found:
            names = self.spellings[index]
            if not self.is_class:
                entry = entries.find_function(self.module, names, count)
            elif index == 0:
                entry = entries.find_class(self.module, names, count)
            else:
                # The method is looked up each time, since a call may hide it with an attribute.
                return entries.find_method(self.module, self.instance, names, count)
            self.found[index] = entry
        return self.found[index]

    def call(
        self, index: int, entry: Any, args: list[object], signature: wire.Signature
    ) -> str:
        self.mark(signature)
        self.send(self.own_time())
        self.channel.flush()
        flushing_ns = wire.cpu_ns() - self.started_ns
        try:
            result = entry(*args)
            if self.is_class and index == 0:
                self.instance, result = result, None
            elif hasattr(type(result), "__await__"):
                import asyncio

                result = asyncio.run(result)
            elif hasattr(type(result), "__next__") and signature.returns[0] == "[":
                result = list(result)
        except Exception as error:
            at = raised_at(error, self.module.__path__[-1], self.raise_opcode)
            if not signature.raises or at is None:
                raise
            kinds = self.values.encode(
                [k.__name__ for k in type(error).__mro__[:-1]], "[s"
            )
            message, place = wire.quote(str(error)), wire.quote(at)
            return f'!{{"kinds":{kinds},"message":{message},"at":{place}}}\n'
        finally:
            # The flush came after the last `t` line, so its time goes in the next.
            self.started_ns = wire.cpu_ns() - flushing_ns
            self.mark(signature)
        return self.returned(result, args, signature, self.modifies[index])

    def returned(
        self,
        result: object,
        args: list[object],
        signature: wire.Signature,
        modifies: bool,
    ) -> str:
        kind, watched, encode = signature.returns, signature.watched, self.values.encode
        if watched is None:
            return f"={encode(result, kind)}\n"
        watched_kind = signature.params[watched]
        text = encode(result, watched_kind if kind == "v" else kind)
        if modifies or result is None:
            return f"={text}\t{encode(args[watched], watched_kind)}\n"
        return f"={text}\n"

    def mark(self, signature: wire.Signature) -> None:
        if signature.prints:
            self.flush()
            system.write(1, PRINT_MARK)

    def own_time(self) -> str:
        """Give the `t` line for the time since the student's code last ran."""
        now = wire.cpu_ns()
        spent = now - self.started_ns - self.values.students_ns
        self.started_ns, self.values.students_ns = now, 0
        return f"t{max(spent, 0) // 1000}\n"

    def send(self, line: str) -> None:
        self.channel.write(line.encode(errors="surrogatepass"))
