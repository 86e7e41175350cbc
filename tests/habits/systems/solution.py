import sys
import time


def depth(n):
    return 0 if n == 0 else 1 + depth(n - 1)


task = input()
if task == "lines":
    print("a\nb")
elif task == "echo":
    print(input())
elif task == "arguments":
    print(*sys.argv[1:], sep="\n")
elif task == "file":
    with open("out.txt", "w") as file:
        print("a\nb", file=file)
elif task == "long":
    print(int(input()) * 3)
elif task == "recurse":
    print(depth(int(input())))
elif task == "crash":
    print([][0])
elif task == "memory":
    blocks = [b"x" * 2**20 for _ in range(1024)]
    time.sleep(5)
elif task == "flood":
    for _ in range(4096):
        print("x" * 1023)
