def warmer_days(temperatures: list[int]) -> list[int]:
    waits = [0] * len(temperatures)
    # The days that have seen no warmer day yet. The coldest is on top.
    waiting: list[int] = []
    for today, temperature in enumerate(temperatures):
        while waiting and temperatures[waiting[-1]] < temperature:
            day = waiting.pop()
            waits[day] = today - day
        waiting.append(today)
    return waits
