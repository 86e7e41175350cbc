import java.util.Arrays;

class Solution {
    public int[] sortList(int[] values) {
        if (values.length < 2) return values;
        int middle = values.length / 2;
        int[] left = sortList(Arrays.copyOfRange(values, 0, middle));
        int[] right = sortList(Arrays.copyOfRange(values, middle, values.length));
        return merge(left, right);
    }

    private int[] merge(int[] left, int[] right) {
        int[] merged = new int[left.length + right.length];
        // i and j count the values that have been taken from each side.
        int i = 0;
        int j = 0;
        while (i + j < merged.length) {
            if (j == right.length || (i < left.length && left[i] <= right[j])) {
                merged[i + j] = left[i];
                i++;
            } else {
                merged[i + j] = right[j];
                j++;
            }
        }
        return merged;
    }
}
