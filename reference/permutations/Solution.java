import java.util.ArrayList;
import java.util.List;

class Solution {
    public List<List<Integer>> permute(int[] values) {
        List<List<Integer>> found = new ArrayList<>();
        fillNextPlace(values, new boolean[values.length], new ArrayList<>(), found);
        return found;
    }

    private void fillNextPlace(
            int[] values, boolean[] inUse, List<Integer> order, List<List<Integer>> found) {
        if (order.size() == values.length) {
            found.add(new ArrayList<>(order)); // This is a copy, for `order` goes on changing.
            return;
        }
        for (int position = 0; position < values.length; position++) {
            if (inUse[position]) continue;
            inUse[position] = true;
            order.add(values[position]);
            fillNextPlace(values, inUse, order, found);
            order.remove(order.size() - 1);
            inUse[position] = false;
        }
    }
}
