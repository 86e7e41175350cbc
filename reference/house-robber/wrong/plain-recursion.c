// verdict: time-limit
// advice: the best total for the same trees is worked out again and again

int rob(int *apples, int count) {
    if (count <= 0) return 0;
    int skipped = rob(apples, count - 1);
    int picked = rob(apples, count - 2) + apples[count - 1];
    return picked > skipped ? picked : skipped;
}
