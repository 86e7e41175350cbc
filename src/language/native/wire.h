/* What a generated call may use. It stands before the student's code, so it includes no header and
 * declares only names that start with `harness`. */
#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ harness_size;
typedef struct harness_value harness_value;

/* Generated: reads the arguments, calls the student's function and writes what it returns. */
void harness_call(void);

const harness_value *harness_argument(int index);
const harness_value *harness_item(const harness_value *list, harness_size index);
/* Of a list, or of a string in bytes. */
harness_size harness_length(const harness_value *value);
/* Of a whole number, a boolean or a char. */
long long harness_integer(const harness_value *value);
double harness_real(const harness_value *value);
char *harness_text(const harness_value *value);

void harness_write_signed(long long number);
void harness_write_unsigned(unsigned long long number);
void harness_write_real(double number);
void harness_write_bool(int truth);
void harness_write_text(const char *bytes, harness_size length);
void harness_write_string(const char *string);
void harness_write_list(harness_size length);
void harness_write_other(const char *words);

/* A C array: `depth` levels of pointers, then items of `size` bytes. The kind of the items is
 * i (signed), u (unsigned), d (floating), b (boolean), c (character) or s (string). */
typedef struct {
    int depth;
    char kind;
    harness_size size;
} harness_layout;

#define HARNESS_KIND(T) \
    ((T)2 == (T)1 ? 'b' : (T)0.5 != (T)0 ? 'd' : (T)-1 < (T)0 ? 'i' : 'u')

harness_layout harness_layout_of(int depth, char kind, harness_size size);
void *harness_array(const harness_value *list, harness_layout layout);
/* An array of the lengths of the lists that lie `layout.depth` levels inside `list`. */
void *harness_lengths(const harness_value *list, harness_layout layout);

/* Says where the function left the lengths of the lists `layout.depth` levels inside its result. */
void harness_result_lengths(const void *variable, harness_layout layout);
void harness_write_result(const void *variable, harness_layout layout);

#ifdef __cplusplus
}
#endif
