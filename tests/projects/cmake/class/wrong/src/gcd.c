int gcd(int a, int b) { return b == 0 ? 1 : a % b == 0 ? b : gcd(b, a % b); }
