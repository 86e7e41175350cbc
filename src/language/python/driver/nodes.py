"""Linked lists and trees: the supplied classes, and their values to and from lists of slots."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A tree whose nodes share their subtrees can stand for more slots than any memory holds.
MAX_SHARED_SLOTS = 2_000_000
NO_VALUE = object()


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
    """One kind of node, made by the student's class if there is one."""

    def __init__(self, owner: Any, links: tuple[str, ...]) -> None:
        self.links = links
        self.field = "val"
        self.make = owner
        probe = 1_234_567
        try:
            node = owner(probe)
        except TypeError:
            try:
                node = owner(probe, *[None] * len(links))
                self.make = lambda value: owner(value, *[None] * len(links))
            except TypeError:
                self.make = lambda value: self.filled(owner(), value)
                node = self.make(probe)
        # The student's own class may call it `data` or `value`.
        fields = getattr(node, "__dict__", {}).items()
        self.field = next((name for name, held in fields if held is probe), "val")

    def filled(self, node: object, value: int) -> object:
        setattr(node, self.field, value)
        for link in self.links:
            setattr(node, link, None)
        return node

    def build(self, slots: list[int | None]) -> object:
        """Each node owns the next slots, one for each link: a list is a tree with one link."""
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
        """Tell a cycle from a subtree that is only used twice, by a search in depth."""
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
