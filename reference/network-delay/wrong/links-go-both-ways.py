# verdict: wrong-answer
# advice: links are followed backwards too; each works only from its sender to its receiver

import heapq


def network_delay_time(links, n, start):
    neighbours = [[] for _ in range(n + 1)]
    for sender, receiver, delay in links:
        neighbours[sender].append((receiver, delay))
        neighbours[receiver].append((sender, delay))
    heard_at, arrivals = {}, [(0, start)]
    while arrivals:
        time, computer = heapq.heappop(arrivals)
        if computer not in heard_at:
            heard_at[computer] = time
            for other, delay in neighbours[computer]:
                heapq.heappush(arrivals, (time + delay, other))
    return max(heard_at.values()) if len(heard_at) == n else -1
