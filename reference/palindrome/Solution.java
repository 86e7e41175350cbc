class Solution {
    public boolean isPalindrome(String text) {
        StringBuilder kept = new StringBuilder();
        for (char character : text.toCharArray()) {
            if (Character.isLetterOrDigit(character)) kept.append(Character.toLowerCase(character));
        }
        String forwards = kept.toString();
        String backwards = kept.reverse().toString();
        return forwards.equals(backwards);
    }
}
