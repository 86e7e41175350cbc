import java.util.ArrayDeque;
import java.util.Deque;

class Solution {
    public int[] warmerDays(int[] temperatures) {
        int[] waits = new int[temperatures.length];
        // The stack holds the days that have seen no warmer day yet. The coldest is on top.
        Deque<Integer> waiting = new ArrayDeque<>();
        for (int today = 0; today < temperatures.length; today++) {
            while (!waiting.isEmpty() && temperatures[waiting.peek()] < temperatures[today]) {
                int day = waiting.pop();
                waits[day] = today - day;
            }
            waiting.push(today);
        }
        return waits;
    }
}
