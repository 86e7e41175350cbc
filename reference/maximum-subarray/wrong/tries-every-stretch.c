// verdict: time-limit
// advice: every stretch is tried; keep only the best one that ends at the current value

int maximumSubarray(int *values, int valuesSize) {
    int best = values[0];
    for (int start = 0; start < valuesSize; start++) {
        int sum = 0;
        for (int end = start; end < valuesSize; end++) {
            sum += values[end];
            if (sum > best) best = sum;
        }
    }
    return best;
}
