/* A fuzz target aborts when an input breaks a property. libFuzzer or replay.c supplies the inputs. */
#ifndef TESTS_FOM_FUZZ_TARGET_H
#define TESTS_FOM_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
