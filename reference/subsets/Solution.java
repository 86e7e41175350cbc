import java.util.ArrayList;
import java.util.List;

class Solution {
    public List<List<Integer>> subsets(int[] values) {
        List<List<Integer>> found = new ArrayList<>();
        chooseFrom(0, values, new ArrayList<>(), found);
        return found;
    }

    private void chooseFrom(
            int position, int[] values, List<Integer> chosen, List<List<Integer>> found) {
        if (position == values.length) {
            found.add(new ArrayList<>(chosen)); // A copy, for `chosen` goes on changing.
            return;
        }
        chooseFrom(position + 1, values, chosen, found);
        chosen.add(values[position]);
        chooseFrom(position + 1, values, chosen, found);
        chosen.remove(chosen.size() - 1);
    }
}
