import java.util.ArrayDeque;
import java.util.Deque;

class Solution {
    public boolean isBalanced(String text) {
        // The stack holds the closing brackets that are still to come, the next one on top.
        Deque<Character> awaited = new ArrayDeque<>();
        for (char bracket : text.toCharArray()) {
            if (bracket == '(') {
                awaited.push(')');
            } else if (bracket == '[') {
                awaited.push(']');
            } else if (bracket == '{') {
                awaited.push('}');
            } else if (awaited.isEmpty() || awaited.pop() != bracket) {
                return false;
            }
        }
        return awaited.isEmpty();
    }
}
