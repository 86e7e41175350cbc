import math
import sys
from itertools import accumulate


def count_primes_up_to(limit: int) -> list[int]:
    """Return a table whose entry k is the number of primes from 1 to k."""
    is_prime = [0, 0] + [1] * (limit - 1)
    for factor in range(2, math.isqrt(limit) + 1):
        if is_prime[factor]:
            for multiple in range(factor * factor, limit + 1, factor):
                is_prime[multiple] = 0
    return list(accumulate(is_prime))


def main() -> None:
    _, *ends = map(int, sys.stdin.read().split())
    up_to = count_primes_up_to(max(ends))
    for index in range(0, len(ends), 2):
        low, high = ends[index : index + 2]
        print(up_to[high] - up_to[low - 1])


if __name__ == "__main__":
    main()
