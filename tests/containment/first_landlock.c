// Preloaded into the harness, this answers "1" when it asks for Landlock's version, as Linux 5.13
// to 5.18 do. The harness then writes rules for that version, and this kernel enforces them.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <linux/landlock.h>
#include <sys/syscall.h>

typedef long SystemCall(long, long, long, long, long, long, long);

// Looked up at load, since a call may come between fork and exec.
static SystemCall *of_the_library;

__attribute__((constructor)) static void look_up(void) {
    of_the_library = (SystemCall *)dlsym(RTLD_NEXT, "syscall");
}

long syscall(long number, long one, long two, long three, long four, long five, long six) {
    // rustc's allocator calls this before any constructor has run.
    if (!of_the_library) look_up();
    int asks_version =
        number == SYS_landlock_create_ruleset && (unsigned)three == LANDLOCK_CREATE_RULESET_VERSION;
    return asks_version ? 1 : of_the_library(number, one, two, three, four, five, six);
}
