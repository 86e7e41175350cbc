// verdict: runtime-error
// advice: high starts at the length, which is one past the last position

int binarySearch(int *values, int size, int target) {
    int low = 0;
    int high = size;
    while (low <= high) {
        int middle = low + (high - low) / 2;
        if (values[middle] == target) return middle;
        if (values[middle] < target) {
            low = middle + 1;
        } else {
            high = middle - 1;
        }
    }
    return -1;
}
