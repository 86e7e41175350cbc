"""Print one random input: `generate.py SEED [RANGES LARGEST_END]`.

With only a seed the input is small, so that a failure is easy to read.
"""

import random
import sys


def main() -> None:
    seed, *sizes = map(int, sys.argv[1:])
    generator = random.Random(seed)
    count, largest_end = sizes or (generator.randint(1, 3), 30)
    print(count)
    for _ in range(count):
        print(*sorted(generator.randint(1, largest_end) for _ in range(2)))


if __name__ == "__main__":
    main()
