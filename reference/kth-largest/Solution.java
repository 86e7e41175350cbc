import java.util.PriorityQueue;

class Solution {
    public int kthLargest(int[] values, int k) {
        // The k largest values so far. The queue gives the least of them first.
        PriorityQueue<Integer> largest = new PriorityQueue<>();
        for (int value : values) {
            if (largest.size() < k) {
                largest.add(value);
            } else if (value > largest.peek()) {
                largest.poll();
                largest.add(value);
            }
        }
        return largest.peek();
    }
}
