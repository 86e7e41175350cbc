class MinStack:
    def __init__(self) -> None:
        self._values: list[int] = []
        self._minimums: list[int] = []

    def push(self, value: int) -> None:
        self._values.append(value)
        if not self._minimums or value <= self._minimums[-1]:
            self._minimums.append(value)

    def pop(self) -> None:
        if self._values.pop() == self._minimums[-1]:
            self._minimums.pop()

    def top(self) -> int:
        return self._values[-1]

    def get_min(self) -> int:
        return self._minimums[-1]
