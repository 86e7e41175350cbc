class Solution {
    HashMap<String, Integer> echoCounts(HashMap<String, Integer> value) {
        return value;
    }

    TreeMap<Integer, String[]> echoGroups(TreeMap<Integer, String[]> value) {
        return value;
    }

    Map<Character, Map<Long, Double>> echoNested(Map<Character, Map<Long, Double>> value) {
        return value;
    }

    List<Map<String, Boolean>> echoRows(List<Map<String, Boolean>> value) {
        return value;
    }

    Map<String, TreeNode> echoForest(Map<String, TreeNode> value) {
        return value;
    }

    String lookUp(Map<Integer, String> names, int key) {
        return names.get(key);
    }

    Map<Character, Integer> letterCounts(String word) {
        Map<Character, Integer> counts = new HashMap<>();
        for (char letter : word.toCharArray()) counts.merge(letter, 1, Integer::sum);
        return counts;
    }

    void tally(Map<String, Integer> counts, String word) {
        counts.merge(word, 1, Integer::sum);
    }

    void appendSum(List<Integer> nums) {
        int sum = 0;
        for (int n : nums) sum += n;
        nums.add(sum);
    }
}
