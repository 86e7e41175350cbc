// verdict: time-limit
// advice: the same steps are worked out again and again

int climbStairs(int n) {
    if (n <= 2) return n;
    return climbStairs(n - 1) + climbStairs(n - 2);
}
