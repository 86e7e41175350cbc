import time

end = time.monotonic() + 60
is_sleepy = input() == "sleep"
while time.monotonic() < end:
    if is_sleepy:
        time.sleep(1)
print("done")
