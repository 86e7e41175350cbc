import sys

command = sys.argv[1] if len(sys.argv) > 1 else None
if command is None:
    while (count := int(input("How many? "))) < 1:
        print("Too few")
    print("Hello!\n" * count, end="")
elif command == "upper":
    text = open(sys.argv[2]).read()
    with open(sys.argv[3], "w") as out:
        out.write(text.upper())
elif command == "reverse":
    sys.stdout.buffer.write(sys.stdin.buffer.read()[::-1])
elif command == "crash":
    raise ValueError(command)
else:
    print("Unknown:", command, file=sys.stderr)
    sys.exit(2)
