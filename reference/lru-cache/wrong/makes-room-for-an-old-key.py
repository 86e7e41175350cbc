# verdict: wrong-answer
# advice: a key is forgotten even when put only replaces a value, which needs no room


class LRUCache:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.values = {}

    def get(self, key: int) -> int:
        if key not in self.values:
            return -1
        self.values[key] = self.values.pop(key)
        return self.values[key]

    def put(self, key: int, value: int) -> None:
        if len(self.values) == self.capacity:
            del self.values[next(iter(self.values))]
        self.values.pop(key, None)
        self.values[key] = value
