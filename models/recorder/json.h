/* One line of JSON, written as it is made, with no allocation. */
#ifndef RECORDER_JSON_H
#define RECORDER_JSON_H

#include <fedwarp/engine.h>

struct json {
    fw_lp *lp;
    fw_output output;
    bool needs_comma;
    size_t size;
    char text[4096]; /* a longer line goes out in parts */
};

/* A line is one object. */
void json_begin(struct json *json, fw_lp *lp, fw_output output);
void json_end(struct json *json);

/* `bracket` is one of {}[]. */
void json_open(struct json *json, char bracket);
void json_close(struct json *json, char bracket);
void json_key(struct json *json, const char *name);

/* A byte that is not part of a UTF-8 character counts as Latin-1. */
void json_text(struct json *json, const char *text, size_t size);
void json_string(struct json *json, const char *text);
void json_hexadecimal(struct json *json, const void *bytes, size_t size);

void json_boolean(struct json *json, bool value);
void json_signed(struct json *json, int64_t number);
void json_unsigned(struct json *json, uint64_t number);

/* What JSON has no number for is "NaN", "Infinity" or "-Infinity". */
void json_real(struct json *json, double number, bool is_float32);

#endif
