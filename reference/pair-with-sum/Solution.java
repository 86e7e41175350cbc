import java.util.HashMap;
import java.util.Map;

class Solution {
    public int[] findPair(int[] values, int target) {
        Map<Integer, Integer> positionOf = new HashMap<>();
        for (int position = 0; position < values.length; position++) {
            Integer partner = positionOf.get(target - values[position]);
            if (partner != null) return new int[] {partner, position};
            positionOf.put(values[position], position);
        }
        return new int[0];
    }
}
