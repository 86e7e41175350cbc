import java.util.HashSet;
import java.util.Set;

class Solution {
    public boolean containsDuplicate(int[] values) {
        Set<Integer> seen = new HashSet<>();
        for (int value : values) {
            if (seen.contains(value)) return true;
            seen.add(value);
        }
        return false;
    }
}
