/* Reads values where they lie in the request, so that a large one is in memory only as its text and
 * as the student's own. */
#include <locale.h>
#include <stdlib.h>

#include "wire.h"

void *harness_allocate(size_t size) {
    void *memory = calloc(size, 1);
    if (!memory && size > 0) abort();
    return memory;
}

void harness_free(void *memory) { free(memory); }

/* Makes room for an item at index `count`, in an array that has grown only through this. */
static void *with_room(void *array, size_t count, size_t size) {
    if (count & (count - 1)) return array;
    array = realloc(array, (count ? 2 * count : 1) * size);
    if (!array) abort();
    return array;
}

static const char *closing_quote(const char *at) {
    for (at++; *at != '"'; at++) at += *at == '\\';
    return at;
}

harness_value harness_first(harness_value list) {
    if (*list != '[' && *list != '{') return NULL;
    while (*list != '[') list++;
    return list[1] == ']' ? NULL : list + 1;
}

harness_value harness_next(harness_value at) {
    for (int depth = 0;; at++) {
        char byte = *at;
        if (byte == '"') at = closing_quote(at);
        else if (byte == '[') depth++;
        else if (byte == ']' && depth-- == 0) return NULL;
        else if (byte == ',' && depth == 0) return at + 1;
    }
}

harness_value harness_item(harness_value list, size_t index) {
    harness_value item = harness_first(list);
    while (item && index-- > 0) item = harness_next(item);
    return item ? item : "0";
}

size_t harness_length(harness_value list) {
    size_t length = 0;
    for (harness_value item = harness_first(list); item; item = harness_next(item)) length++;
    return length;
}

int harness_is_null(harness_value value) { return *value == 'n'; }

static int hex_digit(char digit) { return digit <= '9' ? digit - '0' : (digit | 32) - 'a' + 10; }

/* Reads one byte of a string. Only ASCII is ever escaped. */
static char take_byte(const char **cursor) {
    const char *at = *cursor;
    *cursor += *at != '\\' ? 1 : at[1] == 'u' ? 6 : 2;
    if (*at != '\\') return *at;
    switch (at[1]) {
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'u': return 16 * hex_digit(at[4]) + hex_digit(at[5]);
    default: return at[1];
    }
}

char *harness_text(harness_value value) {
    if (harness_is_null(value)) return NULL;
    if (*value != '"') return harness_allocate(1);
    /* The string is measured first, so that a sanitizer sees where it ends. */
    size_t length = 0;
    for (const char *at = value + 1; *at != '"'; take_byte(&at)) length++;
    char *text = harness_allocate(length + 1);
    value++;
    for (size_t i = 0; i < length; i++) text[i] = take_byte(&value);
    return text;
}

harness_whole harness_integer(harness_value at) {
    if (*at == 't') return 1;
    if (*at == '"') {
        at++;
        return take_byte(&at);
    }
    int is_negative = *at == '-';
    unsigned long long size = 0;
    for (at += is_negative; *at >= '0' && *at <= '9'; at++) size = 10 * size + (*at - '0');
    return is_negative ? 0 - size : size;
}

double harness_real(harness_value at) {
    /* The student may have chosen a locale with a decimal comma. */
    char digits[64], point = *localeconv()->decimal_point;
    size_t length = 0;
    for (; *at && *at != ',' && *at != ']' && length + 1 < sizeof digits; at++)
        digits[length++] = *at == '.' ? point : *at;
    digits[length] = '\0';
    return strtod(digits, NULL);
}
