"""Fork once for each case, as src/run/hosts.rs describes. The parent runs no student's code."""

from __future__ import annotations

import gc
import posix
import sys

REQUESTS, REPLIES = 3, 4
INPUT_FILE = "input"


def read_exactly(count: int) -> bytes:
    parts = []
    while count:
        parts.append(posix.read(REQUESTS, count) or posix._exit(1))
        count -= len(parts[-1])
    return b"".join(parts)


def write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[posix.write(descriptor, rest) :]


def frames(request: bytes) -> list[bytes]:
    found, start = [], 0
    while start < len(request):
        end = start + 4 + int.from_bytes(request[start : start + 4], "big")
        found.append(request[start + 4 : end])
        start = end
    return found


def file_of(data: bytes) -> int:
    """Make a file that holds the input and has no name."""
    writer = posix.open(INPUT_FILE, posix.O_WRONLY | posix.O_CREAT | posix.O_EXCL)
    reader = posix.open(INPUT_FILE, posix.O_RDONLY)
    posix.unlink(INPUT_FILE)
    write_all(writer, data)
    posix.close(writer)
    return reader


class Host:
    def __init__(self, source: str, memory: int, *, reads_stdin: bool) -> None:
        self.source, self.reads_stdin = source, reads_stdin
        self.most_resident = memory // (2 if sys.platform == "darwin" else 2048)

    def become_case(self) -> None:
        """Return only in a child, which has the descriptors and arguments of a case."""
        for name, module in sys.modules.items():
            file = getattr(module, "__file__", None) or ""
            if file.startswith(self.source) and not name.startswith("__"):
                posix._exit(1)
        # Without this, each child's garbage collection would copy every page that holds an object.
        gc.freeze()
        while True:
            request = read_exactly(int.from_bytes(read_exactly(4), "big"))
            reply = self.fork(*frames(request)) if request else b""
            if reply is None:
                return
            write_all(REPLIES, len(reply).to_bytes(4, "big") + reply)

    def fork(self, given: bytes, *arguments: bytes) -> bytes | None:
        """Run a case in a child. Return the child's reply in the parent, and None in the child."""
        file, (reader, writer) = file_of(given), posix.pipe()
        child = posix.fork()
        if child == 0:
            # A frozen object would miss its finaliser at exit.
            gc.unfreeze()
            if self.reads_stdin:
                posix.dup2(file, 0)
                posix.closerange(REQUESTS, REPLIES + 1)
            else:
                posix.dup2(file, REQUESTS)
                posix.dup2(writer, REPLIES)
            posix.close(reader)
            sys.argv += [word.decode(errors="surrogateescape") for word in arguments]
        posix.close(file)
        posix.close(writer)
        if child == 0:
            return None
        with open(reader, "rb", buffering=0) as pipe:
            reply = pipe.readall()
        _, status, used = posix.wait4(child, 0)
        if status != 0 or used.ru_maxrss > self.most_resident:
            posix._exit(1)
        return reply
