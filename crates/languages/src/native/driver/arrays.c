/* Converts values to and from C's forms: numbers of any width, and arrays with separate lengths. */
#include <stdint.h>

#include "wire.h"

enum { MAX_DEPTH = 16 };

harness_layout harness_layout_of(int depth, char kind, size_t size, const harness_nodes *nodes) {
    return (harness_layout){depth, kind, size, nodes};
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

typedef void Store(void *slot, harness_value value, harness_layout layout);

static void store_item(void *slot, harness_value value, harness_layout layout) {
    if (layout.kind == 's') *(char **)slot = harness_text(value);
    else if (layout.kind == 'n') *(void **)slot = harness_read_nodes(value, layout.nodes);
    else if (layout.kind != 'd') store_integer(slot, layout.size, harness_integer(value));
    else if (layout.size == sizeof(float)) *(float *)slot = harness_real(value);
    else if (layout.size == sizeof(double)) *(double *)slot = harness_real(value);
    else *(long double *)slot = harness_real(value);
}

static void store_length(void *slot, harness_value value, harness_layout layout) {
    store_integer(slot, layout.size, harness_length(value));
}

static void *build(harness_value list, harness_layout layout, Store *store) {
    void *pointer;
    if (layout.depth == 0) {
        store(&pointer, list, layout);
        return pointer;
    }
    harness_layout inner = inside(layout);
    /* A list of chars is often used as a string, so it ends like one. */
    pointer = harness_allocate(harness_length(list) * stride(inner) + (stride(inner) == 1));
    char *slot = pointer;
    for (harness_value item = harness_first(list); item; item = harness_next(item)) {
        if (inner.depth > 0) *(void **)slot = build(item, inner, store);
        else store(slot, item, inner);
        slot += stride(inner);
    }
    return pointer;
}

void *harness_array(harness_value list, harness_layout layout) {
    return build(list, layout, store_item);
}

void *harness_lengths(harness_value list, harness_layout layout) {
    return build(list, layout, store_length);
}

static struct {
    const void *variable;
    harness_layout layout;
} known_lengths[MAX_DEPTH];

void harness_lengths_in(int level, const void *variable, harness_layout layout) {
    if (layout.depth > 0) harness_hold(*(void *const *)variable);
    known_lengths[level].variable = variable;
    known_lengths[level].layout = layout;
}

/* A grid of strings with no stated length is as high as it is wide. */
static long long side_of_square(const char *array) {
    const char *row = array ? *(char *const *)array : NULL;
    if (!row) return -1;
    long long side = 0;
    while (row[side]) side++;
    return side;
}

/*
 * Returns the length of the list at `path` in the result, or a negative number if none was given.
 */
static long long length_at(const size_t *path, int level) {
    const char *slot = known_lengths[level].variable;
    harness_layout layout = known_lengths[level].layout;
    for (int step = 0; layout.depth > 0; step++) {
        const char *array = *(char *const *)slot;
        if (!array) return -1;
        layout = inside(layout);
        slot = array + path[step] * stride(layout);
    }
    return load_integer(slot, layout);
}

static void write_item(const void *slot, harness_layout layout) {
    if (layout.kind == 's') harness_write_string(*(char *const *)slot);
    else if (layout.kind == 'n') harness_write_nodes(*(void *const *)slot, layout.nodes);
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
    harness_hold(array);
    long long length =
        known_lengths[level].variable ? length_at(path, level) : side_of_square(array);
    if (length < 0) {
        harness_write_other(level == 0 ? "an array with a negative *returnSize"
                                       : "a row with no length in *returnColumnSizes");
    } else if (!array && length > 0) {
        harness_write_other("NULL");
    } else {
        harness_layout item = inside(layout);
        harness_open("[");
        for (path[level] = 0; path[level] < (size_t)length; path[level]++)
            write_array(array + path[level] * stride(item), item, path, level + 1);
        harness_close("]");
    }
}

void harness_write_variable(const void *variable, harness_layout layout) {
    size_t path[MAX_DEPTH];
    write_array(variable, layout, path, 0);
    for (int level = 0; level < MAX_DEPTH; level++) known_lengths[level].variable = NULL;
}
