class Solution {
    public int coinChange(int[] coins, int amount) {
        // More coins than any real answer has, yet safe to add 1 to.
        int impossible = amount + 1;
        int[] fewest = new int[amount + 1];
        for (int total = 1; total <= amount; total++) {
            fewest[total] = impossible;
            for (int coin : coins) {
                if (coin <= total) {
                    fewest[total] = Math.min(fewest[total], fewest[total - coin] + 1);
                }
            }
        }
        return fewest[amount] == impossible ? -1 : fewest[amount];
    }
}
