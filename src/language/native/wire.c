/* Linked into every function submission: reads the request, has the call made, writes the reply.
 * It keeps to the names of ISO C, since a student may well define `read` or `write`. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wire.h"

enum { REQUEST = 3, REPLY = 4, MAX_DEPTH = 16 };

struct harness_value {
    char tag;
    unsigned length;
    union {
        long long integer;
        double real;
        char *text;
        harness_value *items;
    };
};

static harness_value arguments;
static FILE *reply;

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory && count > 0) abort();
    return memory;
}

static void read_value(FILE *request, harness_value *value) {
    char line[64];
    if (!fgets(line, sizeof line, request)) abort();
    value->tag = line[0];
    if (value->tag == 'd') {
        value->real = strtod(line + 1, NULL);
        return;
    }
    value->integer = strtoll(line + 1, NULL, 10);
    if (value->tag == 's') {
        value->length = value->integer;
        value->text = allocate(value->length + 1, 1);
        if (!fread(value->text, value->length + 1, 1, request)) abort();
        value->text[value->length] = '\0';
    } else if (value->tag == 'l') {
        value->length = value->integer;
        value->items = allocate(value->length, sizeof *value->items);
        for (size_t i = 0; i < value->length; i++) read_value(request, &value->items[i]);
    }
}

const harness_value *harness_argument(int index) { return &arguments.items[index]; }

const harness_value *harness_item(const harness_value *list, size_t index) {
    static const harness_value absent = {.tag = 'i'};
    return index < list->length ? &list->items[index] : &absent;
}

size_t harness_length(const harness_value *value) { return value->length; }

long long harness_integer(const harness_value *value) {
    if (value->tag == 'd') return value->real;
    return value->tag == 's' ? value->text[0] : value->integer;
}

double harness_real(const harness_value *value) {
    return value->tag == 'd' ? value->real : harness_integer(value);
}

char *harness_text(const harness_value *value) { return value->text; }

static void write_bytes(char tag, const char *bytes, size_t length) {
    fprintf(reply, "%c%zu\n", tag, length);
    fwrite(bytes, 1, length, reply);
    fputc('\n', reply);
}

void harness_write_signed(long long number) { fprintf(reply, "i%lld\n", number); }
void harness_write_unsigned(unsigned long long number) { fprintf(reply, "i%llu\n", number); }
void harness_write_bool(int truth) { fprintf(reply, "b%d\n", truth != 0); }
void harness_write_text(const char *bytes, size_t length) { write_bytes('s', bytes, length); }
void harness_write_list(size_t length) { fprintf(reply, "l%zu\n", length); }
void harness_write_other(const char *words) { write_bytes('o', words, strlen(words)); }

void harness_write_real(double number) {
    char digits[64];
    snprintf(digits, sizeof digits, "%.17g", number);
    /* The student may have chosen a locale with a decimal comma. */
    char *comma = strchr(digits, ',');
    if (comma) *comma = '.';
    fprintf(reply, "d%s\n", digits);
}

void harness_write_string(const char *string) {
    if (string) harness_write_text(string, strlen(string));
    else harness_write_other("NULL");
}

harness_layout harness_layout_of(int depth, char kind, size_t size) {
    return (harness_layout){depth, kind, size};
}

static harness_layout inside(harness_layout layout) {
    layout.depth--;
    return layout;
}

static size_t stride(harness_layout layout) {
    return layout.depth > 0 ? sizeof(void *) : layout.size;
}

static void store_integer(void *slot, size_t size, long long number) {
    if (size == 1) *(int8_t *)slot = number;
    else if (size == 2) *(int16_t *)slot = number;
    else if (size == 4) *(int32_t *)slot = number;
    else *(int64_t *)slot = number;
}

static long long load_integer(const void *slot, harness_layout layout) {
    int is_signed = layout.kind == 'i';
    if (layout.size == 1) return is_signed ? *(int8_t *)slot : *(uint8_t *)slot;
    if (layout.size == 2) return is_signed ? *(int16_t *)slot : *(uint16_t *)slot;
    if (layout.size == 4) return is_signed ? *(int32_t *)slot : (long long)*(uint32_t *)slot;
    return *(int64_t *)slot;
}

typedef void Store(void *slot, const harness_value *value, harness_layout layout);

static void store_item(void *slot, const harness_value *value, harness_layout layout) {
    if (layout.kind == 's') *(char **)slot = value->text;
    else if (layout.kind != 'd') store_integer(slot, layout.size, harness_integer(value));
    else if (layout.size == sizeof(float)) *(float *)slot = harness_real(value);
    else if (layout.size == sizeof(double)) *(double *)slot = harness_real(value);
    else *(long double *)slot = harness_real(value);
}

static void store_length(void *slot, const harness_value *value, harness_layout layout) {
    store_integer(slot, layout.size, value->length);
}

static void *build(const harness_value *list, harness_layout layout, Store *store) {
    harness_layout item = inside(layout);
    /* A list of chars is often used as a string, so it ends like one. */
    char *array = allocate(list->length + (stride(item) == 1), stride(item));
    for (size_t i = 0; i < list->length; i++) {
        if (item.depth > 0) ((void **)array)[i] = build(&list->items[i], item, store);
        else store(array + i * item.size, &list->items[i], item);
    }
    return array;
}

void *harness_array(const harness_value *list, harness_layout layout) {
    return build(list, layout, store_item);
}

void *harness_lengths(const harness_value *list, harness_layout layout) {
    return build(list, layout, store_length);
}

static struct {
    const void *variable;
    harness_layout layout;
} result_lengths[MAX_DEPTH];

void harness_result_lengths(const void *variable, harness_layout layout) {
    result_lengths[layout.depth].variable = variable;
    result_lengths[layout.depth].layout = layout;
}

/* A grid of strings with no stated length is as high as it is wide. */
static long long side_of_square(const char *array) {
    const char *row = array ? *(char *const *)array : NULL;
    return row ? (long long)strlen(row) : -1;
}

/* The length of the list at `path` in the result; negative if the function did not give one. */
static long long length_at(const size_t *path, int level) {
    const char *slot = result_lengths[level].variable;
    harness_layout layout = result_lengths[level].layout;
    for (int step = 0; step < level; step++) {
        const char *array = *(char *const *)slot;
        if (!array) return -1;
        layout = inside(layout);
        slot = array + path[step] * stride(layout);
    }
    return load_integer(slot, layout);
}

static void write_item(const void *slot, harness_layout layout) {
    if (layout.kind == 's') harness_write_string(*(char *const *)slot);
    else if (layout.kind == 'c') harness_write_text(slot, 1);
    else if (layout.kind == 'b') harness_write_bool(load_integer(slot, layout) != 0);
    else if (layout.kind == 'i') harness_write_signed(load_integer(slot, layout));
    else if (layout.kind == 'u') harness_write_unsigned(load_integer(slot, layout));
    else if (layout.size == sizeof(float)) harness_write_real(*(const float *)slot);
    else if (layout.size == sizeof(double)) harness_write_real(*(const double *)slot);
    else harness_write_real(*(const long double *)slot);
}

static void write_array(const void *slot, harness_layout layout, size_t *path, int level) {
    if (layout.depth == 0) {
        write_item(slot, layout);
        return;
    }
    const char *array = *(char *const *)slot;
    long long length =
        result_lengths[level].variable ? length_at(path, level) : side_of_square(array);
    if (length < 0) {
        harness_write_other(level == 0 ? "an array with a negative *returnSize"
                                       : "a row with no length in *returnColumnSizes");
    } else if (!array && length > 0) {
        harness_write_other("NULL");
    } else {
        harness_layout item = inside(layout);
        harness_write_list(length);
        for (path[level] = 0; path[level] < (size_t)length; path[level]++)
            write_array(array + path[level] * stride(item), item, path, level + 1);
    }
}

void harness_write_result(const void *variable, harness_layout layout) {
    size_t path[MAX_DEPTH];
    write_array(variable, layout, path, 0);
}

/* This file is linked last, so the student's globals are ready, and their `main` never starts. */
__attribute__((constructor)) static void serve_request(void) {
    static char buffer[1 << 16];
    FILE *request = fdopen(REQUEST, "r");
    reply = fdopen(REPLY, "w");
    if (!request || !reply) abort();
    setvbuf(reply, buffer, _IOFBF, sizeof buffer);
    read_value(request, &arguments);
    harness_call();
    fflush(stdout);
    fflush(stderr);
    fflush(reply);
    _Exit(0);
}

__attribute__((weak)) int main(void) { return 1; }
