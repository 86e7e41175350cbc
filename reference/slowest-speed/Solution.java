class Solution {
    public int slowestSpeed(int[] books, int days) {
        // Every speed below low is too slow, and high is fast enough.
        int low = 1;
        int high = 1;
        for (int pages : books) high = Math.max(high, pages);
        while (low < high) {
            int middle = low + (high - low) / 2;
            if (daysNeeded(books, middle) <= days) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    // At a low speed, the total can be too large for an int.
    private long daysNeeded(int[] books, int speed) {
        long total = 0;
        // Adding speed - 1 makes the division round up.
        for (int pages : books) total += (pages + speed - 1) / speed;
        return total;
    }
}
