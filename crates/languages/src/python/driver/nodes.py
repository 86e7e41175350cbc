"""Define the supplied node classes, and convert lists and trees to and from slots."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A tree whose nodes share their subtrees can stand for more slots than any memory holds.
MAX_SHARED_SLOTS = 2_000_000
NO_VALUE = object()
# runner.py sets this to what script/nodes.rs found.
OWN_CLASSES: dict[str, Any] = {}


class ListNode:
    def __init__(self, val: Any = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next

    def __repr__(self) -> str:
        return f"ListNode({self.val!r})"


class TreeNode:
    def __init__(
        self, val: Any = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val = val
        self.left = left
        self.right = right

    def __repr__(self) -> str:
        return f"TreeNode({self.val!r})"


class NotNodes(Exception):
    """Holds what was found in place of a node."""


class TooLarge(Exception):
    pass


class Shape:
    """Makes and reads one kind of node, with the student's class if there is one."""

    def __init__(self, owner: Any, field: str | None, links: list[str]) -> None:
        """`field` names the field that holds the number, if the source shows it."""
        self.links = links
        self.field = field or "val"
        probe, nothings = 1_234_567, [None] * len(links)
        ways = [
            owner,
            lambda value: owner(value, *nothings),
            lambda value: self.filled(owner(), value),
            lambda value: self.filled(object.__new__(owner), value),
        ]
        for make in ways:
            try:
                node = make(probe)
                break
            except TypeError:
                continue
        self.make = make
        # The field in which the constructor puts its argument is the one that the code means.
        fields = getattr(node, "__dict__", {}).items()
        self.field = next((name for name, held in fields if held is probe), self.field)
        if field and getattr(node, self.field, None) is not probe:
            self.make = lambda value: self.filled(make(value), value)

    def filled(self, node: object, value: int) -> object:
        setattr(node, self.field, value)
        for link in self.links:
            setattr(node, link, None)
        return node

    def build(self, slots: list[int | None]) -> object:
        """Link the nodes. Each takes one further slot for each link, so a list is a simple tree."""
        nodes = [None if value is None else self.make(value) for value in slots]
        position = 1
        for node in nodes:
            if node is not None:
                for link in self.links:
                    setattr(
                        node, link, nodes[position] if position < len(nodes) else None
                    )
                    position += 1
        return nodes[0] if nodes else None

    def children(self, node: object) -> list[object]:
        try:
            return [getattr(node, link) for link in self.links]
        except AttributeError:
            raise NotNodes(node) from None

    def flatten(self, root: object) -> tuple[list[object], int | None]:
        """Give the slots, and if the next one would close a cycle, the slot that it leads to."""
        slots: list[object] = []
        places: dict[int, int] = {}
        is_shared = False
        waiting = [root]
        for node in waiting:
            if node is None:
                slots.append(None)
                continue
            place = places.setdefault(id(node), len(slots))
            if place != len(slots):
                if not is_shared and self.has_cycle(root):
                    return slots, place
                is_shared = True
                if len(slots) > MAX_SHARED_SLOTS:
                    raise TooLarge
            waiting += self.children(node)
            slots.append(
                getattr(
                    node, self.field if hasattr(node, self.field) else "val", NO_VALUE
                )
            )
        while slots and waiting[len(slots) - 1] is None:
            slots.pop()
        return slots, None

    def has_cycle(self, root: object) -> bool:
        """Tell a cycle from a subtree that is only used twice, by a depth-first search."""
        is_finished: dict[int, bool] = {}
        stack = [(root, False)]
        while stack:
            node, is_leaving = stack.pop()
            if is_leaving:
                is_finished[id(node)] = True
            elif is_finished.get(id(node)) is False:
                return True
            elif node is not None and id(node) not in is_finished:
                is_finished[id(node)] = False
                stack.append((node, True))
                stack += [(child, False) for child in self.children(node)]
        return False
