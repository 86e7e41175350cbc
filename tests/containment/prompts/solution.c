#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static void *greet(void *nothing) {
    usleep(100000);
    write(1, "ready\n", 6);
    return nothing;
}

int main(void) {
    pthread_t greeter;
    pthread_create(&greeter, NULL, greet, NULL);
    int number;
    if (scanf("%d", &number) != 1) return 1;
    do printf("%d\nNumber: ", 2 * number);
    while (scanf("%d", &number) == 1);
    puts("bye");
}
