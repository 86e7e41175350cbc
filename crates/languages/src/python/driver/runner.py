"""Run the bytecode of a submission, and report an uncaught error with the student's own line.

Arguments: the file of bytecode; the folders of installed packages; the limits of CPU (ms), memory
and stack (bytes); then any for the program itself.
Every case pays for each import here, so they are all built into the interpreter, or nearly.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _sitebuiltins
import _thread
import builtins
import faulthandler
import marshal
import sys

if sys.platform == "win32":
    import nt as system
else:
    import posix as system
    import resource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from importlib.machinery import ModuleSpec
    from types import FrameType, ModuleType
    from typing import Any, NoReturn
else:
    ModuleType = type(sys)


def with_slashes(path: str) -> str:
    return path.replace("\\", "/") if sys.platform == "win32" else path


BUILD = with_slashes(sys.argv[0]).rpartition("/")[0]
SOURCE = f"{BUILD}/source/"
STACK_BYTES_PER_CALL = 256
# If a run is this deep when it runs out of memory or time, its recursion is endless.
SURELY_ENDLESS = 100_000
USUAL_RECURSION_LIMIT = 1000
WATCH_SECONDS = 0.01
PATH_LIST_SEPARATOR = ";" if sys.platform == "win32" else ":"
REPORTED_FRAMES = 100


class RecursionWatch:
    """Allow deep recursion, and still call endless recursion by its name.

    Calls that each hold a list can use up the memory or the time before they reach a generous
    limit of depth. If by then they are deeper than Python would have allowed, that is the error.
    """

    def __init__(self, cpu_ms: int, memory: int, stack: int) -> None:
        self.seconds = 0.95 * cpu_ms / 1000
        self.memory = memory
        self.is_watching = False
        self.generous = stack // STACK_BYTES_PER_CALL
        self.allowed = sys.getrecursionlimit()
        self.set_real_limit = sys.setrecursionlimit

    def start(self) -> None:
        # Recursion through C, as in functools.cache, can overflow the real stack first.
        faulthandler.enable(all_threads=False)
        if "own_recursion_limit" in sys._xoptions:
            return
        self.set_real_limit(max(self.generous, self.allowed))
        sys.setrecursionlimit = self.set_limit
        self.is_watching = True
        if sys.platform != "win32":
            _signal.signal(_signal.SIGPROF, self.on_timer)
            _signal.setitimer(_signal.ITIMER_PROF, WATCH_SECONDS, WATCH_SECONDS)

    def stop(self) -> None:
        self.is_watching = False
        if sys.platform != "win32":
            _signal.setitimer(_signal.ITIMER_PROF, 0)

    def set_limit(self, limit: int, /) -> None:
        self.allowed = min(limit, SURELY_ENDLESS)
        if limit > self.generous:
            # Unwinding so many calls would itself take too much memory, so the watch ends them.
            self.set_real_limit(2**30)

    def has_room(self, resident_bytes: int, cpu_seconds: float) -> bool:
        return resident_bytes < self.memory and cpu_seconds < self.seconds

    def on_timer(self, _number: int, frame: FrameType | None) -> None:
        used = resource.getrusage(resource.RUSAGE_SELF)
        resident_bytes = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        if self.has_room(resident_bytes, used.ru_utime + used.ru_stime):
            return
        try:
            sys._getframe(self.allowed)
        except ValueError:
            return
        self.stop()
        fail(RecursionError(), callers(frame and frame.f_back))

    def look_at_thread(
        self, frame: FrameType, usage: Callable[[], tuple[int, float]]
    ) -> None:
        """Windows has no timer signal, so another thread calls this with the program's frame."""
        if not self.is_watching or not is_deeper(frame, USUAL_RECURSION_LIMIT):
            return
        if not self.has_room(*usage()) and is_deeper(frame, self.allowed):
            fail(RecursionError(), callers(frame.f_back))


def is_deeper(frame: FrameType, depth: int) -> bool:
    return any(count >= depth for count, _ in enumerate(callers(frame)))


class ForkByDefault:
    """Have `multiprocessing` fork, as it did before 3.14: its new default needs a socket."""

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        if name != "multiprocessing":
            return None
        sys.meta_path.remove(self)
        from importlib.util import find_spec

        spec = find_spec(name)
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_choose(module: ModuleType) -> None:
                load(module)
                # Unlike `set_start_method`, this leaves the student free to choose.
                if hasattr(module, "get_context"):
                    module.context._default_context._default_context = (
                        module.get_context("fork")
                    )

            vars(spec.loader)["exec_module"] = load_and_choose
        return spec


def callers(frame: FrameType | None) -> Iterator[tuple[FrameType, int]]:
    while frame:
        yield frame, frame.f_lineno
        frame = frame.f_back


def raisers(error: BaseException) -> Iterator[tuple[FrameType, int]]:
    steps, step = [], error.__traceback__
    while step:
        steps.append(step)
        step = step.tb_next
    return ((step.tb_frame, step.tb_lineno) for step in reversed(steps))


def fail(error: BaseException, frames: Iterator[tuple[FrameType, int]]) -> NoReturn:
    report(error, frames)
    system._exit(1)


def report_thread(crash: Any) -> None:
    """Let the program go on, as Python does. If the case then fails, this is the reason."""
    if not isinstance(crash.exc_value, SystemExit):
        report(crash.exc_value, raisers(crash.exc_value))


def report(error: BaseException, frames: Iterator[tuple[FrameType, int]]) -> None:
    """Write an error with the first of these frames that are the student's (see report.rs)."""
    places = []
    for frame, number in frames:
        path = with_slashes(frame.f_code.co_filename)
        is_elsewhere = path.startswith(("/", "<")) or path[1:3] == ":/"
        if path.startswith(SOURCE) or not is_elsewhere:
            places.append(f"{path.replace(SOURCE, '')}:{number}")
            if len(places) == REPORTED_FRAMES:
                break
    stack = "\x1e".join(places)
    try:
        message = str(error).replace(SOURCE, "").partition("\n")[0][:300]
    except Exception:
        message = ""
    flush()
    write_to_stderr(f"\n\x1eharness\n{stack}\n{type(error).__name__}\n{message}\n")


def write_to_stderr(text: str) -> None:
    system.write(2, text.encode(errors="replace"))


def flush() -> None:
    for stream in filter(None, (sys.stdout, sys.stderr, sys.__stdout__)):
        try:
            stream.flush()
        except Exception:  # The student may have closed or replaced it.
            continue


def prompt_on_stdout() -> None:
    """Have `input` write its prompt to stdout, as it does everywhere but on a terminal.

    There it uses stderr, which is not judged, although a person sees one screen.
    """
    read_line, write = builtins.input, builtins.print

    def input(prompt: object = "", /) -> str:
        write(prompt, end="", flush=True)
        return read_line()

    setattr(builtins, "input", input)  # noqa: B010


def load_own(*names: str) -> list[ModuleType]:
    """Run modules that compile_own.py has compiled, and leave their names free for the student's."""
    for name in names:
        with open(f"{BUILD}/{name}.code", "rb") as file:
            code = marshal.loads(file.read())
        sys.modules[name] = ModuleType(name)
        exec(code, vars(sys.modules[name]))
    return [sys.modules.pop(name) for name in names]


def host_cases(option: object, memory: int) -> None:
    """Serve as a host. This returns only in the child process of a case."""
    kind, *imports = str(option).split()
    host = load_own("host")[0].Host(SOURCE, memory, reads_stdin=kind == "program")
    # `driver.supply` may import `random` for a name that the file uses, which host_admission.rs
    # cannot see.
    if "random" in sys.modules:
        system._exit(1)
    for name in imports:
        __import__(name)
    host.become_case()


def main() -> None:
    bytecode, packages, *limits = sys.argv[1:6]
    with open(f"{BUILD}/{bytecode}", "rb") as file:
        code, function = marshal.loads(file.read())
    del sys.path[0]
    windows = load_own("windows")[0] if sys.platform == "win32" else None
    if windows:
        windows.use_unix_line_ends()
    for name in ("exit", "quit"):
        setattr(builtins, name, _sitebuiltins.Quitter(name, "Ctrl-D"))
    if "notebook" in sys._xoptions:
        load_own("notebook")[0].listeners.append(write_to_stderr)

    module = ModuleType("__submission__" if function else "__main__")
    module.__file__ = path = SOURCE + code.co_filename
    # Search the main file's folder, and then those above it, from which a project may be run too.
    levels = range(1, code.co_filename.count("/") + 2)
    home, *above = [path.rsplit("/", level)[0] for level in levels]
    standard = sys.path[:]
    installed = list(filter(None, packages.split(PATH_LIST_SEPARATOR)))
    if function:
        own_classes, api, supplied = function
        nodes, *_, driver = load_own("nodes", "wire", "entries", "driver")
        exec(own_classes, vars(nodes))
        sys.path += installed
        driver.supply(supplied)
    # The module poses as a package, so that a file from a project keeps its relative imports.
    module.__package__, module.__path__ = module.__name__, [home, *above]
    sys.modules[module.__name__] = module
    sys.path[:] = [home, *standard, *above, *installed, f"{BUILD}/outer"]
    sys.argv[:6] = [code.co_filename]
    if system.isatty(1):
        prompt_on_stdout()
    # `threading` takes its hook from here, if it is ever imported.
    _thread._excepthook = report_thread
    if sys.version_info >= (3, 14) and sys.platform == "linux":
        sys.meta_path.insert(0, ForkByDefault())

    if "host" in sys._xoptions:
        host_cases(sys._xoptions.pop("host"), memory=int(limits[1]))

    cpu_ms, memory, stack = map(int, limits)
    watch = RecursionWatch(cpu_ms, memory, stack)

    def run() -> None:
        watch.start()
        try:
            exec(code, vars(module))
            if function:
                driver.Driver(module, flush, *api).run()
                flush()
                system._exit(0)
        except BaseException as error:
            if isinstance(error, SystemExit) and not function:
                raise
            watch.stop()
            fail(error, raisers(error))
        finally:
            watch.stop()

    if windows:
        windows.run_on_stack(run, stack, watch.look_at_thread)
    else:
        run()


main()
