import java.util.HashMap;
import java.util.Map;

class Solution {
    public int lengthOfLongestSubstring(String text) {
        Map<Character, Integer> lastSeen = new HashMap<>();
        // No character occurs twice from start to end.
        int start = 0;
        int longest = 0;
        for (int end = 0; end < text.length(); end++) {
            char character = text.charAt(end);
            if (lastSeen.containsKey(character)) {
                start = Math.max(start, lastSeen.get(character) + 1);
            }
            lastSeen.put(character, end);
            longest = Math.max(longest, end - start + 1);
        }
        return longest;
    }
}
