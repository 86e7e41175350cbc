# verdict: wrong-answer
# advice: each computer keeps the first time found for it, but a route with more links can be quicker


def network_delay_time(links, n, start):
    heard_at, waiting = {start: 0}, [start]
    while waiting:
        computer = waiting.pop(0)
        for sender, receiver, delay in links:
            if sender == computer and receiver not in heard_at:
                heard_at[receiver] = heard_at[sender] + delay
                waiting.append(receiver)
    return max(heard_at.values()) if len(heard_at) == n else -1
