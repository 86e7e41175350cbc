// For LD_PRELOAD. The first rename prints a dot, and then waits until stdin is closed.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int rename(const char *from, const char *to) {
    static int calls;
    char unused;
    if (calls++ == 0 && write(1, ".", 1) == 1) {
        while (read(0, &unused, 1) > 0) {
        }
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
