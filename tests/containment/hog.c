// Reads "DEED AMOUNT", uses that much of something, and prints "done". Every deed ends by itself.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MIB = 1 << 20, CHILDREN = 4 };

static char deed[32];
static long amount;

static int is(const char *name) { return strcmp(deed, name) == 0; }

static void must(int succeeded) {
    if (!succeeded) exit(1);
}

static char *fill(long mib, int sharing) {
    char *pages = mmap(NULL, mib * MIB, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    must(pages != MAP_FAILED);
    return memset(pages, 1, mib * MIB);
}

static void write_mib(int file, long mib) {
    static char block[MIB];
    while (mib--) must(write(file, block, MIB) == MIB);
}

static void spin(void) {
    while (clock() < amount * (CLOCKS_PER_SEC / 1000)) {}
}

static void rest(void) { sleep(1); }

static void *rest_in_thread(void *nothing) {
    // Until the program ends, however slowly an emulated machine starts the rest.
    sleep(30);
    return nothing;
}

static void hold_memory(void) {
    fill(amount, MAP_PRIVATE);
    rest();
}

// Waits through a pipe, so that the kernel never adds the children's use to ours.
static void in_children(int count, void (*work)(void)) {
    int ends[2];
    must(pipe(ends) == 0);
    while (count--) {
        pid_t child = fork();
        must(child >= 0);
        if (child == 0) {
            work();
            _exit(0);
        }
    }
    close(ends[1]);
    must(read(ends[0], ends, 1) == 0);
}

static void notice(int signal) { (void)signal; }

// As a shell does for a pipeline.
static void fork_while_children_exit(void) {
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = notice}, NULL);
    for (long started = 1; started <= amount; started++) {
        pid_t child = fork();
        if (child == 0) _exit(0);
        must(child > 0);
        if (started % 10 == 0)
            while (wait(NULL) > 0 || errno == EINTR) {}
    }
}

// `amount` files of 30 MiB.
static void write_files(int deleted) {
    for (char name[] = "a"; name[0] < 'a' + amount; name[0]++) {
        int file = creat(name, 0600);
        if (deleted) unlink(name);
        write_mib(file, 30);
    }
    if (deleted) rest();
}

static void make_mess(void) {
    must(mkfifo("pipe", 0600) == 0 && mkdir("locked", 0700) == 0);
    must(creat("locked/file", 0) >= 0 && chmod("locked", 0) == 0);
    char outside[4096];
    must(scanf(" %4095[^\n]", outside) == 1 && symlink(outside, "link") == 0);
    while (amount--) must(mkdir("deeper", 0700) == 0 && chdir("deeper") == 0);
}

static void use(void) {
    pthread_t thread;
    if (is("cpu-in-children")) in_children(CHILDREN, spin);
    else if (is("cpu-in-disowned-children")) {
        signal(SIGCHLD, SIG_IGN);
        for (int child = 0; child < 2 * CHILDREN; child++) in_children(1, spin);
    } else if (is("memory-briefly")) munmap(fill(amount, MAP_PRIVATE), amount * MIB);
    else if (is("memory-in-children")) in_children(CHILDREN, hold_memory);
    else if (is("memory-before-forking")) {
        fill(amount, MAP_PRIVATE);
        in_children(CHILDREN, rest);
    } else if (is("memory-shared-and-hidden"))
        while (amount--) madvise(fill(8, MAP_SHARED), 8 * MIB, MADV_DONTNEED);
    else if (is("memory-in-a-file")) write_mib(memfd_create("hidden", 0), amount);
    else if (is("one-file")) write_mib(creat("big", 0600), amount);
    else if (is("files") || is("deleted-files")) write_files(is("deleted-files"));
    else if (is("processes")) in_children(amount, rest);
    else if (is("processes-in-turn")) fork_while_children_exit();
    else if (is("threads"))
        while (amount--) must(pthread_create(&thread, NULL, rest_in_thread, NULL) == 0);
    else if (is("mess")) make_mess();
    else abort();
}

int main(void) {
    must(scanf("%31s %ld", deed, &amount) == 2);
    use();
    puts("done");
}
