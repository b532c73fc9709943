/* The shortest text that reads back as the same number. printf takes twenty times as long to find it. */
#ifndef RECORDER_NUMBERS_H
#define RECORDER_NUMBERS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { NUMBER_BYTES = 32 };

/* `to` has room for NUMBER_BYTES. These return the end of the text, which has no terminator. */
char *write_signed(char *to, int64_t number);
char *write_unsigned(char *to, uint64_t number);
char *write_float(char *to, float number);
char *write_double(char *to, double number);

#ifdef __cplusplus
}
#endif

#endif
