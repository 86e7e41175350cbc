class Node:
    def __init__(self, key: int, value: int) -> None:
        self.key = key
        self.value = value
        self.older = self
        self.newer = self


class LRUCache:
    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._nodes: dict[int, Node] = {}
        # The nodes form a ring. This spare one lies between the newest and the oldest.
        self._ends = Node(-1, -1)

    def get(self, key: int) -> int:
        if key not in self._nodes:
            return -1
        node = self._nodes[key]
        self._remove(node)
        self._add_as_newest(node)
        return node.value

    def put(self, key: int, value: int) -> None:
        if key in self._nodes:
            self._remove(self._nodes[key])
        elif len(self._nodes) == self._capacity:
            oldest = self._ends.newer
            self._remove(oldest)
        self._add_as_newest(Node(key, value))

    def _remove(self, node: Node) -> None:
        node.older.newer = node.newer
        node.newer.older = node.older
        del self._nodes[node.key]

    def _add_as_newest(self, node: Node) -> None:
        node.older = self._ends.older
        node.newer = self._ends
        node.older.newer = node
        node.newer.older = node
        self._nodes[node.key] = node
