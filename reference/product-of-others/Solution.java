class Solution {
    public int[] productOfOthers(int[] values) {
        // Each entry is the product of the values before it, times that of those after it.
        int[] products = new int[values.length];
        int before = 1;
        for (int position = 0; position < values.length; position++) {
            products[position] = before;
            before *= values[position];
        }
        int after = 1;
        for (int position = values.length - 1; position >= 0; position--) {
            products[position] *= after;
            after *= values[position];
        }
        return products;
    }
}
