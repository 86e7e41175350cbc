import heapq


def kth_largest(values: list[int], k: int) -> int:
    # A min-heap of the k largest values so far: the least of them is first.
    largest = values[:k]
    heapq.heapify(largest)
    for value in values[k:]:
        if value > largest[0]:
            heapq.heapreplace(largest, value)
    return largest[0]
