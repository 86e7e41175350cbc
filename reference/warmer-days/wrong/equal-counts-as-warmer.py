# verdict: wrong-answer
# advice: a day with the same temperature ends the wait, but only a warmer one should


def warmer_days(temperatures: list[int]) -> list[int]:
    waits = [0] * len(temperatures)
    waiting: list[int] = []
    for today, temperature in enumerate(temperatures):
        while waiting and temperatures[waiting[-1]] <= temperature:
            day = waiting.pop()
            waits[day] = today - day
        waiting.append(today)
    return waits
