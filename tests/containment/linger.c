// Starts a detached process, and writes its id to the file "detached". Once the test has made the
// file "go", does what its input says. Nothing here lives for more than a minute.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LIFETIME = 60, FLOOD = 20 << 20, CHATTER = 1 << 20 };

static void detach(void) {
    if (fork() != 0) return;
    setsid();
    if (fork() != 0) _exit(0);
    alarm(LIFETIME);
    setpgid(0, 0);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    FILE *note = fopen("draft", "w");
    fprintf(note, "%d", getpid());
    fclose(note);
    rename("draft", "detached");
    _exit(sleep(LIFETIME));
}

int main(void) {
    char then[16];
    if (scanf("%15s", then) != 1) return 1;
    alarm(LIFETIME);
    detach();
    while (access("go", F_OK) != 0) usleep(5000);
    int blanks = strcmp(then, "flood") == 0 ? FLOOD : strcmp(then, "chatter") == 0 ? CHATTER : 0;
    printf("%*sdone\n", blanks, "");
}
