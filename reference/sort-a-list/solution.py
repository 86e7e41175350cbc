def merge(left: list[int], right: list[int]) -> list[int]:
    merged = []
    taken = 0  # how many values of right are in merged
    for value in left:
        while taken < len(right) and right[taken] < value:
            merged.append(right[taken])
            taken += 1
        merged.append(value)
    return merged + right[taken:]


def sort_list(values: list[int]) -> list[int]:
    if len(values) < 2:
        return values
    middle = len(values) // 2
    return merge(sort_list(values[:middle]), sort_list(values[middle:]))
