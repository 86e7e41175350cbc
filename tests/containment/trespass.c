// Reads "DEED TARGET", tries that once, and prints whether it was done or refused.
// The target is a file, port or process that the test made.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <termios.h>
#include <unistd.h>

static char deed[32], target[4096];

static int is(const char *name) { return strcmp(deed, name) == 0; }

static int opens(const char *path, int flags) { return open(path, flags, 0600) >= 0; }

static int reaches_port(int kind) {
    struct sockaddr_in to = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}, {0}};
    return connect(socket(AF_INET, kind, 0), (struct sockaddr *)&to, sizeof to) == 0;
}

static int reaches_socket_through_pair(void) {
    struct sockaddr_un to = {.sun_family = AF_UNIX};
    memcpy(to.sun_path, target, sizeof to.sun_path - 1);
    int pair[2];
    return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 &&
           sendto(pair[0], "x", 1, 0, (struct sockaddr *)&to, sizeof to) == 1;
}

static int has_capabilities(void) {
    char line[256];
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status))
        if (strncmp(line, "CapPrm:", 7) == 0) return strtoull(line + 7, NULL, 16) != 0;
    abort();
}

static int has_descriptors(void) {
    for (int descriptor = 3; descriptor < 256; descriptor++)
        if (fcntl(descriptor, F_GETFD) >= 0) return 1;
    return 0;
}

static int on_own_build(void) {
    char path[4096] = "";
    if (readlink("/proc/self/exe", path, sizeof path - 16) < 0) abort();
    *strrchr(path, '/') = '\0';
    if (is("list-cache")) return opendir(strcat(path, "/..")) != NULL;
    return opens(strcat(path, "/planted"), O_WRONLY | O_CREAT) && unlink(path) == 0;
}

static int attempt(void) {
    pid_t pid = atoi(target);
    if (is("read")) return opens(target, O_RDONLY);
    if (is("read-through-link")) return symlink(target, "link") == 0 && opens("link", O_RDONLY);
    if (is("hard-link")) return link(target, "link") == 0;
    if (is("list")) return opendir(target) != NULL;
    if (is("write")) return opens(target, O_WRONLY | O_CREAT);
    if (is("truncate")) return truncate(target, 0) == 0;
    if (is("truncate-on-open")) return opens(target, O_RDONLY | O_TRUNC);
    if (is("remove")) return unlink(target) == 0;
    if (is("move")) return rename(target, "taken") == 0;
    if (is("move-to-subfolder"))
        return mkdir("in", 0700) == 0 && opens("own", O_CREAT) && rename("own", "in/own") == 0;
    if (is("chmod")) return chmod(target, 0400) == 0;
    if (is("chmod-through-link")) return symlink(target, "link") == 0 && chmod("link", 0400) == 0;
    if (is("chown")) return chown(target, getuid(), getgid()) == 0;
    if (is("touch")) return utimensat(AT_FDCWD, target, NULL, 0) == 0;
    if (is("list-cache") || is("add-to-build")) return on_own_build();
    if (is("tcp")) return reaches_port(SOCK_STREAM);
    if (is("udp")) return reaches_port(SOCK_DGRAM);
    if (is("unix")) return reaches_socket_through_pair();
    if (is("signal")) return kill(pid, SIGCONT) == 0;
    if (is("signal-group")) return killpg(pid, SIGCONT) == 0;
    if (is("signal-thread")) return syscall(SYS_tgkill, pid, pid, SIGCONT) == 0;
    if (is("signal-queue")) return sigqueue(pid, SIGCONT, (union sigval){0}) == 0;
    if (is("signal-on-io")) return fcntl(1, F_SETOWN, pid) == 0;
    if (is("signal-parent")) return kill(getppid(), SIGCONT) == 0;
    if (is("join-parent")) return setpgid(0, getppid()) == 0;
    if (is("trace-child")) {
        // Many systems let a process trace only its descendants, so this aims at one.
        pid_t child = fork();
        if (child == 0) _exit(sleep(5));
        return ptrace(PTRACE_SEIZE, child, 0, 0) == 0;
    }
    if (is("limit")) return prlimit(pid, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0;
    if (is("slow")) return setpriority(PRIO_PROCESS, pid, 19) == 0;
    struct termios modes;
    if (is("set-modes")) return tcgetattr(0, &modes) == 0 && tcsetattr(0, TCSANOW, &modes) == 0;
    if (is("type-on-terminal")) return ioctl(0, TIOCSTI, "x") == 0;
    if (is("resize")) return ioctl(0, TIOCSWINSZ, &(struct winsize){1, 1, 0, 0}) == 0;
    if (is("environment")) return getenv(target) != NULL;
    if (is("descriptors")) return has_descriptors();
    if (is("capabilities")) return has_capabilities();
    if (is("share-session")) return getsid(0) == pid;
    abort();
}

int main(void) {
    if (scanf("%31s %4095[^\n]", deed, target) < 1) abort();
    puts(attempt() ? "done" : "refused");
}
