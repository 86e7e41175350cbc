import threading

threading.Timer(0.1, print, ["ready"]).start()
number = input()
try:
    while True:
        print(2 * int(number))
        number = input("Number: ")
except EOFError:
    print("bye")
