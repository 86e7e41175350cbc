// verdict: time-limit
// advice: each insertion shifts many values along; fill the list from its back, and move every value only once

void mergeSorted(int *first, int firstSize, int m, int *second, int secondSize, int n) {
    for (int taken = 0; taken < n; taken++) {
        int position = m + taken;
        for (; position > 0 && first[position - 1] > second[taken]; position--) {
            first[position] = first[position - 1];
        }
        first[position] = second[taken];
    }
}
