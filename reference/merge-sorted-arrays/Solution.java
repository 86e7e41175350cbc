class Solution {
    public void mergeSorted(int[] first, int m, int[] second, int n) {
        // m and n count the values that are not placed yet.
        while (n > 0) {
            if (m > 0 && first[m - 1] > second[n - 1]) {
                first[m + n - 1] = first[m - 1];
                m--;
            } else {
                first[m + n - 1] = second[n - 1];
                n--;
            }
        }
    }
}
