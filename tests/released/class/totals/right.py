from itertools import accumulate
print(*accumulate(map(int, input().split())), sep="\n")
