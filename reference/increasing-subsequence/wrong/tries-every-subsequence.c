// verdict: time-limit
// advice: every rising subsequence is tried, one by one

static int longest_above(int floor, int *values, int count) {
    if (count == 0) return 0;
    int skipped = longest_above(floor, values + 1, count - 1);
    if (values[0] <= floor) return skipped;
    int taken = 1 + longest_above(values[0], values + 1, count - 1);
    return taken > skipped ? taken : skipped;
}

int lengthOfLIS(int *values, int valuesSize) {
    return longest_above(-10001, values, valuesSize);
}
