import java.util.Arrays;

class Solution {
    public void moveZeroes(int[] values) {
        int write = 0;
        for (int value : values) {
            if (value != 0) {
                values[write] = value;
                write++;
            }
        }
        Arrays.fill(values, write, values.length, 0);
    }
}
