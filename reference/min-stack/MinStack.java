import java.util.ArrayDeque;
import java.util.Deque;

class MinStack {
    private final Deque<Integer> values = new ArrayDeque<>();
    // Each entry is the least of the value at its height and all those under it.
    private final Deque<Integer> minimums = new ArrayDeque<>();

    public void push(int value) {
        values.push(value);
        minimums.push(minimums.isEmpty() ? value : Math.min(value, minimums.peek()));
    }

    public void pop() {
        values.pop();
        minimums.pop();
    }

    public int top() {
        return values.peek();
    }

    public int getMin() {
        return minimums.peek();
    }
}
