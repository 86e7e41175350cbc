import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

class Solution {
    public int networkDelayTime(int[][] links, int n, int start) {
        List<List<int[]>> linksFrom = new ArrayList<>();
        for (int computer = 0; computer <= n; computer++) linksFrom.add(new ArrayList<>());
        for (int[] link : links) linksFrom.get(link[0]).add(link);

        // An arrival is a time and a computer. The queue gives the earliest first.
        Queue<int[]> arrivals = new PriorityQueue<>(Comparator.comparingInt(arrival -> arrival[0]));
        arrivals.add(new int[] {0, start});
        Set<Integer> heard = new HashSet<>();
        while (!arrivals.isEmpty()) {
            int[] arrival = arrivals.remove();
            int time = arrival[0];
            int computer = arrival[1];
            if (heard.contains(computer)) continue; // It has already heard by a quicker route.
            heard.add(computer);
            if (heard.size() == n) return time;
            for (int[] link : linksFrom.get(computer)) {
                arrivals.add(new int[] {time + link[2], link[1]});
            }
        }
        return -1;
    }
}
