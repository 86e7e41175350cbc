// verdict: time-limit
// advice: the whole list is searched k times; sort it once, or use a heap

int kthLargest(int *values, int valuesSize, int k) {
    int largest = 0;
    for (int round = 0; round < k; round++) {
        int where = 0;
        largest = values[0];
        for (int position = 1; position < valuesSize; position++) {
            if (values[position] > largest) {
                largest = values[position];
                where = position;
            }
        }
        values[where] = values[--valuesSize];
    }
    return largest;
}
