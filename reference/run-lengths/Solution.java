class Solution {
    public String encodeRuns(String text) {
        StringBuilder encoded = new StringBuilder();
        int start = 0;
        while (start < text.length()) {
            int end = start;
            while (end < text.length() && text.charAt(end) == text.charAt(start)) end++;
            encoded.append(text.charAt(start));
            if (end - start > 1) encoded.append(end - start);
            start = end;
        }
        return encoded.toString();
    }
}
