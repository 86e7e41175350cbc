/* This is linked into every function submission. It makes each call and writes its reply. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "wire.h"

enum { PRINT_MARK = 0x1e, LEAST_REPORTED_NANOS = 1000000 };

void *harness_object;
void (*harness_release)(void);

static harness_value current_call;
static const char *current_descriptor;
/* These say when the driver last took over, and how much of its time is not yet reported. */
static long long resumed_at, unreported;

#ifdef _WIN32
/* leaks.c is never linked on Windows, where weak symbols are unreliable. */
#define UNLESS_LEAKS_ARE_SOUGHT
#else
#define UNLESS_LEAKS_ARE_SOUGHT __attribute__((weak))
#endif

/* leaks.c defines these three again. */
UNLESS_LEAKS_ARE_SOUGHT void harness_hold(const void *pointer) { (void)pointer; }
UNLESS_LEAKS_ARE_SOUGHT void harness_set_turn(int is_drivers) { (void)is_drivers; }
UNLESS_LEAKS_ARE_SOUGHT void harness_find_leaks(void) {}

#ifdef _WIN32
/* windows.c has these. */
long long harness_cpu_nanos(void);
FILE *harness_open_request(void);
FILE *harness_open_reply(void);
extern void (*harness_instead_of_main)(void);
#else
static long long harness_cpu_nanos(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* The channels are open already, as the descriptors that HARNESS_REQUEST and HARNESS_REPLY name. */
static FILE *harness_open_request(void) { return fdopen(3, "r"); }
static FILE *harness_open_reply(void) { return fdopen(4, "w"); }
#endif

/* This may be called only between two lines of the reply. */
static void report_time(void) {
    long long now = harness_cpu_nanos();
    unreported += now - resumed_at;
    resumed_at = now;
    if (unreported < LEAST_REPORTED_NANOS) return;
    put('t');
    put_digits(unreported / 1000);
    put('\n');
    send_pending();
    unreported = 0;
}

/* Returns what follows `mark` in the current entry's part of the descriptor. */
static const char *described_after(char mark) {
    for (const char *at = current_descriptor; *at != ';' && *at != '\n'; at++)
        if (*at == mark) return at + 1;
    return NULL;
}

const char *harness_watched_type(void) { return described_after('&'); }

const char *harness_result_type(void) {
    const char *type = described_after('>'), *watched = harness_watched_type();
    return *type == 'v' && watched ? watched : type;
}

harness_value harness_argument(int index) { return harness_item(current_call, index + 1); }

static void mark_prints(void) {
    if (!described_after('.')) return;
    const char mark = PRINT_MARK;
    harness_flush();
    fwrite(&mark, 1, 1, stdout);
    fflush(stdout);
}

void harness_begin(void) {
    mark_prints();
    report_time();
    harness_set_turn(0);
}

static void start_line(char mark) {
    harness_set_turn(1);
    mark_prints();
    resumed_at = harness_cpu_nanos();
    put_mark(mark);
}

/* While this is set, guard.c blames a bad address on the value that the student's code returned. */
volatile int harness_is_reading_result;

void harness_returned(void) {
    start_line('=');
    harness_is_reading_result = 1;
}

void harness_raised(void) { start_line('!'); }
void harness_watched(void) { put_mark('\t'); }

void harness_returned_void(void) {
    harness_returned();
    if (*harness_result_type() == 'v' || harness_watched_type()) harness_write_null();
    else harness_write_other("nothing (void)");
}

static void finish(void) {
    harness_flush();
    fflush(stdout);
    fflush(stderr);
    _Exit(0);
}

void harness_missing(const char *json) {
    put('?');
    put_all(json);
    put('\n');
    send_pending();
    finish();
}

static void release_object(void) {
    report_time();
    if (!harness_release) return;
    harness_release();
    resumed_at = harness_cpu_nanos();
}

static char *read_request(FILE *request) {
    char *text = NULL;
    for (size_t length = 0, size = 1 << 12;; size *= 2) {
        if (!(text = realloc(text, size))) abort();
        length += fread(text + length, 1, size - length, request);
        if (length < size) return text;
    }
}

static const char *past(const char *at, char separator, size_t times) {
    while (times > 0) times -= *at++ == separator;
    return at;
}

static void serve_request(void) {
    resumed_at = harness_cpu_nanos();
    harness_set_turn(1);
    FILE *request = harness_open_request();
    reply = harness_open_reply();
    if (!request || !reply) abort();
    const char *text = read_request(request);
    current_call = harness_first(past(text, '\n', 1));
    for (; current_call; current_call = harness_next(current_call)) {
        size_t entry = harness_integer(harness_first(current_call));
        current_descriptor = past(text, ';', entry);
        if (entry == 0 && harness_release) release_object();
        harness_call(entry);
        harness_is_reading_result = 0;
        put('\n');
        send_pending();
    }
    release_object();
    harness_object = NULL;
    harness_find_leaks();
    finish();
}

#ifdef _WIN32
/* Constructors run in another order here, so windows.c serves once all of them have run. */
__attribute__((constructor)) static void replace_main(void) { harness_instead_of_main = serve_request; }

/* If the student has no `main`, MinGW supplies one that needs this. */
int __stdcall WinMain(void *instance, void *previous, char *line, int show) { return 1; }
#else
/* This file is linked last, so the student's globals are ready, and their `main` never starts. */
__attribute__((constructor)) static void replace_main(void) { serve_request(); }

__attribute__((weak)) int main(void) { return 1; }
#endif
