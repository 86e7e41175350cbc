#include <stdio.h>
#include <stdlib.h>

int gcd(int a, int b);

int main(int count, char **words) {
    if (count != 4) return 2;
    int got = gcd(atoi(words[1]), atoi(words[2]));
    printf("gcd(%s, %s) is %d\n", words[1], words[2], got);
    return got != atoi(words[3]);
}
