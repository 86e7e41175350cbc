import java.util.HashMap;
import java.util.Map;

class Solution {
    public int countStretches(int[] values, int target) {
        Map<Integer, Integer> timesSeen = new HashMap<>();
        // Before the first value, the running total is 0.
        timesSeen.put(0, 1);
        int total = 0;
        int stretches = 0;
        for (int value : values) {
            total += value;
            stretches += timesSeen.getOrDefault(total - target, 0);
            timesSeen.put(total, timesSeen.getOrDefault(total, 0) + 1);
        }
        return stretches;
    }
}
