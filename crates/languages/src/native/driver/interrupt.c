/* Linked into an instrumented build. It answers SIGQUIT with the calls that are under way, and
 * then exits, which writes out what printf and cout still hold. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

void __sanitizer_print_stack_trace(void);

static void answer(int number) {
    (void)number;
    fputs("\nharness-interrupted\n", stderr);
    __sanitizer_print_stack_trace();
    exit(0);
}

__attribute__((constructor)) static void listen_for_interrupt(void) {
    struct sigaction action = {.sa_flags = SA_RESETHAND};
    action.sa_handler = answer;
    sigaction(SIGQUIT, &action, NULL);
}
