class Solution {
    public int rob(int[] apples) {
        // These are the most from the trees so far, and from all of them but the last.
        int best = 0;
        int bestBefore = 0;
        for (int crop : apples) {
            int withThisTree = bestBefore + crop;
            bestBefore = best;
            best = Math.max(best, withThisTree);
        }
        return best;
    }
}
