// verdict: time-limit
// advice: the same two pieces of the strings are compared again and again

int longestCommonSubsequence(char *first, char *second) {
    if (*first == 0 || *second == 0) return 0;
    if (*first == *second) return 1 + longestCommonSubsequence(first + 1, second + 1);
    int one = longestCommonSubsequence(first + 1, second);
    int other = longestCommonSubsequence(first, second + 1);
    return one > other ? one : other;
}
