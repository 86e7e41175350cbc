import java.util.HashMap;
import java.util.Map;

class Solution {
    public Map<String, Integer> wordFrequencies(String text) {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : text.toLowerCase().split("[^a-z]+")) {
            // A text that is empty, or starts with a separator, gives an empty first piece.
            if (!word.isEmpty()) counts.put(word, counts.getOrDefault(word, 0) + 1);
        }
        return counts;
    }
}
