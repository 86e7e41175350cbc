// verdict: time-limit
// advice: the speeds are tried one by one; use binary search on them

int slowestSpeed(int *books, int booksSize, int days) {
    for (int speed = 1;; speed++) {
        long long needed = 0;
        for (int book = 0; book < booksSize; book++) {
            needed += (books[book] + speed - 1) / speed;
        }
        if (needed <= days) return speed;
    }
}
