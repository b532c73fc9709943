/* Compiled with each generated header that is under test, as generated.h. */
#include "tests/fom/codecs.h"

#include "generated.h"

static uint64_t memory[1 << 17];

#define DEFINE_RECODE(type, name)                                                                            \
    static size_t recode_##type(const void *bytes, size_t size, void *again, size_t room)                    \
    {                                                                                                        \
        type value;                                                                                          \
        fom_storage storage = {memory, sizeof memory, 0};                                                    \
        return type##_decode(&value, bytes, size, &storage) ? type##_encode(&value, again, room) : SIZE_MAX; \
    }
om_DATATYPES(DEFINE_RECODE)

#define LIST_CODEC(type, name) {name, recode_##type},
    const codec codecs[] = {om_DATATYPES(LIST_CODEC){NULL, NULL}};
