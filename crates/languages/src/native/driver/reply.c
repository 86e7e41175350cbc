/* Writes the reply's lines, and the JSON in them. */
#include <stdio.h>

#include "wire.h"

static FILE *reply;
static char pending[1 << 16];
static size_t pending_length;
static int is_comma_due;

static void send_pending(void) {
    fwrite(pending, 1, pending_length, reply);
    fflush(reply);
    pending_length = 0;
}

static void put(char byte) {
    if (pending_length == sizeof pending) send_pending();
    pending[pending_length++] = byte;
}

static void put_all(const char *bytes) {
    while (*bytes) put(*bytes++);
}

static void put_digits(unsigned long long number) {
    char digits[20];
    int count = 0;
    do digits[count++] = '0' + number % 10;
    while (number /= 10);
    while (count > 0) put(digits[--count]);
}

/* Starts a line, or its second value. */
static void put_mark(char mark) {
    put(mark);
    is_comma_due = 0;
}

static void start_value(const char *json) {
    if (is_comma_due) put(',');
    is_comma_due = 1;
    put_all(json);
}

void harness_open(const char *json) {
    start_value(json);
    is_comma_due = 0;
}

void harness_close(const char *json) {
    put_all(json);
    is_comma_due = 1;
}

void harness_write_null(void) { start_value("null"); }
void harness_write_bool(int truth) { start_value(truth ? "true" : "false"); }

void harness_write_signed(long long number) {
    start_value(number < 0 ? "-" : "");
    put_digits(number < 0 ? 0 - (unsigned long long)number : (unsigned long long)number);
}

void harness_write_unsigned(unsigned long long number) {
    start_value("");
    put_digits(number);
}

void harness_write_real(double number) {
    if (number - number != 0) {
        harness_open("{\"double\":");
        harness_write_string(number > 0 ? "inf" : number < 0 ? "-inf" : "nan");
        harness_close("}");
        return;
    }
    char digits[64];
    int looks_whole = 1;
    snprintf(digits, sizeof digits, "%.17g", number);
    for (char *at = digits; *at; at++) {
        if (*at == ',') *at = '.';
        if (*at == '.' || *at == 'e') looks_whole = 0;
    }
    start_value(digits);
    if (looks_whole) put_all(".0");
}

void harness_write_text(const char *bytes, size_t length) {
    start_value("\"");
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = bytes[i];
        if (byte == '"' || byte == '\\') put('\\');
        if (byte < ' ') {
            put_all(byte < 16 ? "\\u000" : "\\u001");
            put("0123456789abcdef"[byte % 16]);
        } else {
            put(byte);
        }
    }
    put('"');
}

void harness_write_string(const char *string) {
    harness_hold(string);
    size_t length = 0;
    while (string && string[length]) length++;
    if (string) harness_write_text(string, length);
    else harness_write_null();
}

void harness_write_other(const char *words) {
    harness_open("{\"other\":");
    harness_write_string(words);
    harness_close("}");
}
