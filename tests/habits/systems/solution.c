#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int depth(int n);
/* The optimiser cannot turn a call through this into a loop. */
static int (*volatile recurse)(int) = depth;
static char *volatile block;

static int depth(int n) { return n == 0 ? 0 : 1 + recurse(n - 1); }

int main(int count, char **arguments) {
    char task[20], line[100];
    long number = 0;
    scanf("%19s ", task);
    if (!strcmp(task, "lines")) puts("a\nb");
    if (!strcmp(task, "echo")) fputs(fgets(line, sizeof line, stdin), stdout);
    if (!strcmp(task, "arguments"))
        for (int i = 1; i < count; i++) puts(arguments[i]);
    if (!strcmp(task, "file")) fputs("a\nb\n", fopen("out.txt", "w"));
    if (!strcmp(task, "long") && scanf("%ld", &number)) printf("%ld\n", number * 3);
    if (!strcmp(task, "recurse") && scanf("%ld", &number)) printf("%d\n", depth(number));
    if (!strcmp(task, "crash")) printf("%d\n", *block);
    if (!strcmp(task, "memory")) {
        for (int i = 0; i < 1024; i++) memset(block = malloc(1 << 20), 1, 1 << 20);
        sleep(5);
    }
    if (!strcmp(task, "flood"))
        for (int i = 0; i < 4096; i++) printf("%1023d\n", i);
}
