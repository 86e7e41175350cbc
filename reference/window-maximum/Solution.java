import java.util.ArrayDeque;
import java.util.Deque;

class Solution {
    public int[] windowMaximum(int[] values, int width) {
        int[] maxima = new int[values.length - width + 1];
        // The candidates are positions in the window, whose values fall from front to back.
        Deque<Integer> candidates = new ArrayDeque<>();
        for (int position = 0; position < values.length; position++) {
            while (!candidates.isEmpty() && values[candidates.getLast()] <= values[position]) {
                candidates.removeLast();
            }
            candidates.addLast(position);
            int start = position - width + 1;
            if (candidates.getFirst() < start) candidates.removeFirst();
            if (start >= 0) maxima[start] = values[candidates.getFirst()];
        }
        return maxima;
    }
}
