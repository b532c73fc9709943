/* Generated encoders and decoders behind one signature, so that tests can run all those of a header. */
#ifndef TESTS_FOM_CODECS_H
#define TESTS_FOM_CODECS_H

#include <stddef.h>
#include <stdint.h>

typedef struct codec {
    const char *name;
    /* Decodes `bytes` and encodes the value into `again`. Returns the size, or SIZE_MAX if either step fails. */
    size_t (*recode)(const void *bytes, size_t size, void *again, size_t room);
} codec;

/* Up to one without a name. */
__attribute__((visibility("default"))) extern const codec codecs[];

#endif
