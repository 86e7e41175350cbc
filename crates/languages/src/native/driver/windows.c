/* Linked into every program on Windows, with --wrap=main. It makes the program behave as on Linux:
 * newlines stay as they are, and arguments are UTF-8. On a crash it does what guard.c does. */
#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum { NULL_PAGES = 64 * 1024, HANDLER_STACK = 64 * 1024 };
/* The status with which `abort` ends a program in Microsoft's current C library. */
static const DWORD ABORTED = 0xC0000409;

/* serve.c sets this where the submission is functions. */
void (*harness_instead_of_main)(void);

/* This reads the CPU clock at most once a millisecond. It is slow to read, and moves less often. */
long long harness_cpu_nanos(void) {
    /* Each of the four times is a FILETIME, which counts in units of 100 ns. */
    static long long created, exited, kernel, user, due;
    LARGE_INTEGER now, per_second;
    QueryPerformanceCounter(&now);
    if (now.QuadPart >= due) {
        QueryPerformanceFrequency(&per_second);
        due = now.QuadPart + per_second.QuadPart / 1000;
        GetThreadTimes(GetCurrentThread(), (FILETIME *)&created, (FILETIME *)&exited, (FILETIME *)&kernel,
                       (FILETIME *)&user);
    }
    return (kernel + user) * 100;
}

static FILE *open_channel(const wchar_t *variable, const wchar_t *mode) {
    const wchar_t *path = _wgetenv(variable);
    return path ? _wfopen(path, mode) : NULL;
}

FILE *harness_open_request(void) { return open_channel(L"HARNESS_REQUEST", L"rb"); }
FILE *harness_open_reply(void) { return open_channel(L"HARNESS_REPLY", L"wb"); }

/* Saves what the program had printed, and ends it before Windows can offer to report the crash.
 * Little stack may be left, so the report does not go through the C library. */
static void end_with(DWORD status, const char *report) {
    DWORD length = 0;
    while (report[length]) length++;
    if (length > 0) WriteFile(GetStdHandle(STD_ERROR_HANDLE), report, length, &length, NULL);
    fflush(stdout);
    TerminateProcess(GetCurrentProcess(), status);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *about) {
    DWORD code = about->ExceptionRecord->ExceptionCode;
    if (code == EXCEPTION_STACK_OVERFLOW) end_with(code, "\nharness-crash: stack\n");
    if (code == EXCEPTION_ACCESS_VIOLATION) {
        int is_null = about->ExceptionRecord->ExceptionInformation[1] < NULL_PAGES;
        if (errno == ENOMEM) end_with(code, "\nharness-crash: heap\n");
        end_with(code, is_null ? "\nharness-crash: null\n" : "");
    }
    if (code == EXCEPTION_INT_DIVIDE_BY_ZERO || code == EXCEPTION_INT_OVERFLOW || code == EXCEPTION_ILLEGAL_INSTRUCTION)
        end_with(code, "");
    return EXCEPTION_CONTINUE_SEARCH;
}

/* The older C library would exit with status 3, like a program that chose to. */
static void on_abort(int number) {
    (void)number;
    end_with(ABORTED, "");
}

__attribute__((constructor(101))) static void prepare_process(void) {
    _fmode = _O_BINARY;
    for (int descriptor = 0; descriptor < 3; descriptor++) _setmode(descriptor, _O_BINARY);
    /* The harness has no terminal to give, so a prompt would otherwise wait in the buffer. */
    if (GetEnvironmentVariableW(L"HARNESS_TERMINAL", NULL, 0) > 0) setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);
    /* A failed `assert` must not open a window. */
    _set_error_mode(_OUT_TO_STDERR);
    signal(SIGABRT, on_abort);
    AddVectoredExceptionHandler(0, on_exception);
    ULONG reserved = HANDLER_STACK;
    SetThreadStackGuarantee(&reserved);
}

static char *in_utf8(const wchar_t *word) {
    int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc(size);
    WideCharToMultiByte(CP_UTF8, 0, word, -1, bytes, size, NULL, NULL);
    return bytes;
}

int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***variables, int expands_wildcards, void *startup_info);
int __real_main(int count, char **arguments, char **environment);

/* The C library gives arguments in the user's code page, and may replace `*` with file names. */
int __wrap_main(int count, char **arguments, char **environment) {
    if (harness_instead_of_main) harness_instead_of_main();
    wchar_t **words, **variables;
    int expands_wildcards = 0, startup_info = 0;
    __wgetmainargs(&count, &words, &variables, expands_wildcards, &startup_info);
    arguments = calloc(count + 1, sizeof *arguments);
    for (int index = 0; index < count; index++) arguments[index] = in_utf8(words[index]);
    return __real_main(count, arguments, environment);
}
