// verdict: time-limit
// advice: each value slides back one place at a time; sort the two halves and merge them

int *sortList(int *values, int valuesSize, int *returnSize) {
    for (int next = 1; next < valuesSize; next++) {
        int value = values[next];
        int place = next;
        while (place > 0 && values[place - 1] > value) {
            values[place] = values[place - 1];
            place--;
        }
        values[place] = value;
    }
    *returnSize = valuesSize;
    return values;
}
