# verdict: broken-rule
# advice: the library's heap does the sorting; write the method yourself
import heapq


def sort_list(values: list[int]) -> list[int]:
    return heapq.nsmallest(len(values), values)
