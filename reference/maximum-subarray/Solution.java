class Solution {
    public int maximumSubarray(int[] values) {
        int endingHere = values[0];
        int best = values[0];
        for (int position = 1; position < values.length; position++) {
            // The best stretch that ends here starts afresh, or extends the one before it.
            endingHere = Math.max(values[position], endingHere + values[position]);
            best = Math.max(best, endingHere);
        }
        return best;
    }
}
