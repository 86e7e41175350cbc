import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

class Solution {
    private static final Set<String> OPERATORS = Set.of("+", "-", "*", "/");

    public int evaluatePostfix(String[] tokens) {
        Deque<Integer> stack = new ArrayDeque<>();
        for (String token : tokens) {
            if (OPERATORS.contains(token)) {
                int right = stack.pop();
                int left = stack.pop();
                stack.push(apply(token, left, right));
            } else {
                stack.push(Integer.parseInt(token));
            }
        }
        return stack.pop();
    }

    private static int apply(String operator, int left, int right) {
        switch (operator) {
            case "+": return left + right;
            case "-": return left - right;
            case "*": return left * right;
            default: return left / right;
        }
    }
}
