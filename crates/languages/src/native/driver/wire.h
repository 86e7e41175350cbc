/* What a generated call may use. It stands before the student's code, so it includes no header and
 * declares only names that start with `harness`.
 *
 * The files that implement it are compiled as one. They do without <string.h>, and keep to few of
 * the library's other names, since a student may well define `strlen`, `read` or `clock`. */
#ifndef HARNESS_WIRE_H
#define HARNESS_WIRE_H
#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ harness_size;
typedef long long harness_whole;

/* This function is generated. It reads an entry's arguments, calls it and writes its result. */
void harness_call(harness_size entry);
/* This function is generated. It empties any buffer that stands before C's stdout. */
void harness_flush(void);

/* serve.c has these. The student's code runs between `harness_begin` and either of the next two. */
void harness_begin(void);
void harness_returned(void);
void harness_raised(void);
/* This replaces `harness_returned` for a `void` function, and also writes the result. */
void harness_returned_void(void);
void harness_missing(const char *json);
/* The watched argument is written next. */
void harness_watched(void);
/* These give type codes. A function that only modifies may return its argument's type. */
const char *harness_result_type(void);
const char *harness_watched_type(void);
/* Methods are called on this object. The function after it frees the object, if it is set. */
extern void *harness_object;
extern void (*harness_release)(void);

/*
 * leaks.c has these, in the few builds that link it. A held block is the caller's, so it is no
 * leak.
 */
void harness_hold(const void *pointer);
void harness_set_turn(int is_drivers);
void harness_find_leaks(void);

/* request.c has these. A value is the place in the request at which its JSON starts. */
typedef const char *harness_value;

/* Returns zeroed memory, which may be passed to `free`. */
void *harness_allocate(harness_size size);
void harness_free(void *memory);
harness_value harness_argument(int index);
/* These step through a list, or a map's pairs, and give a null pointer at its end. */
harness_value harness_first(harness_value list);
harness_value harness_next(harness_value item);
/* Returns zero if the list is too short. */
harness_value harness_item(harness_value list, harness_size index);
harness_size harness_length(harness_value list);
int harness_is_null(harness_value value);
/* Reads a whole number, a boolean or a char. */
harness_whole harness_integer(harness_value value);
double harness_real(harness_value value);
/* Returns a new copy of a string, or a null pointer for `null`. */
char *harness_text(harness_value value);

/* reply.c has these. They put in commas where those are needed. */
void harness_write_null(void);
void harness_write_signed(long long number);
void harness_write_unsigned(unsigned long long number);
void harness_write_real(double number);
void harness_write_bool(int truth);
void harness_write_text(const char *bytes, harness_size length);
void harness_write_string(const char *string);
void harness_write_other(const char *words);
void harness_open(const char *json);
void harness_close(const char *json);

/* nodes.c has these. A list's node has one side, and a tree's has two. */
typedef struct {
    int sides;
    void *(*make)(harness_whole number);
    harness_whole (*number)(void *node);
    void *(*child)(void *node, int side);
    void (*attach)(void *node, int side, void *child);
} harness_nodes;

void *harness_read_nodes(harness_value slots, const harness_nodes *nodes);
void harness_write_nodes(const void *root, const harness_nodes *nodes);

/* arrays.c. A C array: `depth` levels of pointers, then items of `size` bytes. The kind of the
 * items is i (signed), u (unsigned), d (floating), b (boolean), c (character), s (string) or
 * n (node). */
typedef struct {
    int depth;
    char kind;
    harness_size size;
    const harness_nodes *nodes;
} harness_layout;

#define HARNESS_KIND(T) \
    ((T)2 == (T)1 ? 'b' : (T)0.5 != (T)0 ? 'd' : (T)-1 < (T)0 ? 'i' : 'u')

harness_layout harness_layout_of(int depth, char kind, harness_size size, const harness_nodes *);
/* Makes an array or, at depth 0, a string or a node. */
void *harness_array(harness_value list, harness_layout layout);
/* Makes an array of the lengths of the lists that lie `layout.depth` levels inside `list`. */
void *harness_lengths(harness_value list, harness_layout layout);
/* Says where the lengths are of the lists `level` levels inside the next variable to be written. */
void harness_lengths_in(int level, const void *variable, harness_layout layout);
void harness_write_variable(const void *variable, harness_layout layout);

/* exceptions.cpp. `accidents` names the standard exceptions that only the library can have thrown,
 * each between spaces. */
void harness_catch(void (*entry)(void), const char *accidents);

#ifdef __cplusplus
}
#endif
#endif
