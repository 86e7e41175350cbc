import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

class Solution {
    public boolean canFinish(int count, int[][] rules) {
        List<List<Integer>> neededBy = new ArrayList<>();
        for (int course = 0; course < count; course++) {
            neededBy.add(new ArrayList<>());
        }
        int[] waitsFor = new int[count];
        for (int[] rule : rules) {
            neededBy.get(rule[1]).add(rule[0]);
            waitsFor[rule[0]]++;
        }

        Queue<Integer> ready = new ArrayDeque<>();
        for (int course = 0; course < count; course++) {
            if (waitsFor[course] == 0) ready.add(course);
        }
        int taken = 0;
        while (!ready.isEmpty()) {
            int course = ready.remove();
            taken++;
            for (int later : neededBy.get(course)) {
                waitsFor[later]--;
                if (waitsFor[later] == 0) ready.add(later);
            }
        }
        return taken == count;
    }
}
