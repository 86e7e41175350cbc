// verdict: time-limit
// advice: every stretch is tried; count the running totals in a hash map

int countStretches(int *values, int valuesSize, int target) {
    int stretches = 0;
    for (int start = 0; start < valuesSize; start++) {
        int sum = 0;
        for (int end = start; end < valuesSize; end++) {
            sum += values[end];
            stretches += sum == target;
        }
    }
    return stretches;
}
