# verdict: wrong-answer
# advice: a get does not count as a use; it must make its key the most recent


class LRUCache:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.values = {}

    def get(self, key: int) -> int:
        if key not in self.values:
            return -1
        return self.values[key]

    def put(self, key: int, value: int) -> None:
        self.values.pop(key, None)
        self.values[key] = value
        if len(self.values) > self.capacity:
            del self.values[next(iter(self.values))]
