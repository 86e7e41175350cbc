/* Linked into every judged program. When it crashes, this saves what it had printed and says on
 * stderr what the signal alone cannot: a full stack, a failed allocation, a null pointer. */
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>

enum { NEAR = 64 * 1024 };

static char handler_stack[NEAR];
static uintptr_t stack_top;
/* serve.c has the real one. A whole program is linked without that file. */
__attribute__((weak)) volatile int harness_is_reading_result;

static uintptr_t stack_pointer(const ucontext_t *context) {
#if defined __APPLE__ && defined __aarch64__
    return context->uc_mcontext->__ss.__sp;
#elif defined __APPLE__
    return context->uc_mcontext->__ss.__rsp;
#elif defined __linux__ && defined __aarch64__
    return context->uc_mcontext.sp;
#elif defined __linux__ && defined __x86_64__
    return context->uc_mcontext.gregs[REG_RSP];
#else
    (void)context;
    return stack_top;
#endif
}

static const char *fault_at(uintptr_t address, const ucontext_t *context, int last_error) {
    /* Only the main thread has the handler's stack, and only its stack ends at `stack_top`. */
    int on_main_thread = (uintptr_t)&address - (uintptr_t)handler_stack < sizeof handler_stack;
    if (on_main_thread && address < stack_top && address + NEAR >= stack_pointer(context))
        return "stack";
    if (last_error == ENOMEM) return "heap";
    return address < NEAR ? "null" : NULL;
}

static void on_crash(int number, siginfo_t *about, void *context) {
    int last_error = errno;
    /* Linux gives no address, and a large code, for a pointer that is wholly out of range. */
    int has_address = about->si_code == SEGV_MAPERR || about->si_code == SEGV_ACCERR;
    if (number == SIGSEGV || number == SIGBUS) {
        const char *fault = NULL;
        if (has_address) fault = fault_at((uintptr_t)about->si_addr, context, last_error);
        if (harness_is_reading_result && last_error != ENOMEM) fault = "result";
        if (fault && ftrylockfile(stderr) == 0) {
            fprintf(stderr, "\nharness-crash: %s\n", fault);
            fflush(stderr);
        }
    }
    if (ftrylockfile(stdout) == 0) fflush(stdout);
    /* This avoids `raise`, which might be the name of a student's global variable. */
    pthread_kill(pthread_self(), number);
}

/* GCC takes no priority on macOS. There it is enough that this file is linked first. */
#ifdef __APPLE__
__attribute__((constructor))
#else
__attribute__((constructor(101)))
#endif
static void watch_for_crashes(void) {
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    stack_t stack = {.ss_sp = handler_stack, .ss_size = sizeof handler_stack};
    struct sigaction action = {.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    action.sa_sigaction = on_crash;
    stack_top = (uintptr_t)&stack;
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &action, NULL);
}
