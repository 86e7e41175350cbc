/* Reports a function that ends without `return`, so that -fsanitize=return needs no library. */
#include <stdint.h>
#include <stdio.h>

typedef struct {
    const char *file;
    uint32_t line, column;
} Location;

/* The report has the form of the sanitizer's own. Weak symbols are unreliable on Windows. */
#ifndef _WIN32
__attribute__((weak))
#endif
void __ubsan_handle_missing_return(const Location *function) {
    fprintf(stderr, "\n%s:%u: runtime error: it ended without returning a value\n", function->file,
            (unsigned)function->line);
    fflush(stderr);
    __builtin_trap();
}
