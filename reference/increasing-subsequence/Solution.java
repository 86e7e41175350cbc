class Solution {
    public int lengthOfLIS(int[] values) {
        // endingAt[i] is the length of the longest rising subsequence that ends at position i.
        int[] endingAt = new int[values.length];
        int longest = 0;
        for (int last = 0; last < values.length; last++) {
            endingAt[last] = 1;
            for (int before = 0; before < last; before++) {
                if (values[before] < values[last]) {
                    endingAt[last] = Math.max(endingAt[last], endingAt[before] + 1);
                }
            }
            longest = Math.max(longest, endingAt[last]);
        }
        return longest;
    }
}
