import java.util.ArrayList;
import java.util.List;

class Solution {
    public List<List<Integer>> combinationSum(int[] sizes, int target) {
        List<List<Integer>> found = new ArrayList<>();
        search(sizes, 0, target, new ArrayList<>(), found);
        return found;
    }

    private void search(
            int[] sizes, int start, int remaining, List<Integer> chosen, List<List<Integer>> found) {
        if (remaining == 0) {
            found.add(new ArrayList<>(chosen));
            return;
        }
        // Never going back before `start` gives each combination one order.
        for (int position = start; position < sizes.length; position++) {
            if (sizes[position] > remaining) continue;
            chosen.add(sizes[position]);
            search(sizes, position, remaining - sizes[position], chosen, found);
            chosen.remove(chosen.size() - 1);
        }
    }
}
