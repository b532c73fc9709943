#ifndef TESTS_GATEWAY_FUZZ_H
#define TESTS_GATEWAY_FUZZ_H

#include <stddef.h>
#include <stdint.h>

/* Stands for the session's id in an input, eight times in a row. */
enum { FUZZ_ID_BYTE = 0x5a };

/* How many calls were decoded, and how many bytes the server has written. */
extern size_t fuzz_decoded_calls, fuzz_answered_bytes;

/* Gives the bytes to the decoder of calls, and to a session as what follows its first frame. It has libFuzzer's name,
 * so that fuzz.c can be linked with that too. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
