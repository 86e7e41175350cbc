// verdict: time-limit
// advice: every pair of days is tried; remember the lowest price so far instead

int bestTrade(int *prices, int pricesSize) {
    int best = 0;
    for (int buy = 0; buy < pricesSize; buy++) {
        for (int sell = buy + 1; sell < pricesSize; sell++) {
            if (prices[sell] - prices[buy] > best) best = prices[sell] - prices[buy];
        }
    }
    return best;
}
