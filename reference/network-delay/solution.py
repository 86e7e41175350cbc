from __future__ import annotations

import heapq


def network_delay_time(links: list[list[int]], n: int, start: int) -> int:
    links_from: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
    for sender, receiver, delay in links:
        links_from[sender].append((receiver, delay))

    heard_at: dict[int, int] = {}
    arrivals = [(0, start)]
    while arrivals:
        time, computer = heapq.heappop(arrivals)
        if computer in heard_at:
            continue  # It has already heard by a quicker route.
        heard_at[computer] = time
        for receiver, delay in links_from[computer]:
            heapq.heappush(arrivals, (time + delay, receiver))
    return max(heard_at.values()) if len(heard_at) == n else -1
