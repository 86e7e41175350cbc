def echoInt(value):
    return value


def echoString(value):
    return value


def echoGaps(value):
    return value


def echoList(value):
    return value


def orElse(value, fallback):
    return fallback if value is None else value


def indexOf(nums, wanted):
    return nums.index(wanted) if wanted in nums else None
