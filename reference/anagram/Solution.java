class Solution {
    public boolean isAnagram(String first, String second) {
        int[] surplus = new int[26];
        for (char letter : first.toCharArray()) surplus[letter - 'a']++;
        for (char letter : second.toCharArray()) surplus[letter - 'a']--;
        for (int count : surplus) {
            if (count != 0) return false;
        }
        return true;
    }
}
