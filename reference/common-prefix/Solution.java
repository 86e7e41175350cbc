class Solution {
    public String longestCommonPrefix(String[] words) {
        String first = words[0];
        for (int position = 0; position < first.length(); position++) {
            for (String word : words) {
                if (position == word.length() || word.charAt(position) != first.charAt(position)) {
                    return first.substring(0, position);
                }
            }
        }
        return first;
    }
}
