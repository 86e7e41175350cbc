# verdict: wrong-answer
# advice: the result is the position of the warmer day, not the number of days until it


def warmer_days(temperatures: list[int]) -> list[int]:
    waits = [0] * len(temperatures)
    waiting: list[int] = []
    for today, temperature in enumerate(temperatures):
        while waiting and temperatures[waiting[-1]] < temperature:
            day = waiting.pop()
            waits[day] = today
        waiting.append(today)
    return waits
