class Solution {
    static class NotPositive extends Exception {}

    int half(int n) {
        if (n % 2 != 0) throw new IllegalArgumentException(n + " is \"odd\"");
        return n / 2;
    }

    void requirePositive(int n) throws NotPositive {
        if (n <= 0) throw new NotPositive();
    }

    // Crashes on an empty list.
    int firstValue(ListNode head) {
        return head.val;
    }

    void refuse(String message) {
        throw new RuntimeException(message);
    }

    int unwritten(int n) {
        throw new UnsupportedOperationException();
    }
}
