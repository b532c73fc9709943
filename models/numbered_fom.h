/* A federation whose FOM has a class for each federate, so that a message can be addressed to one. */
#ifndef MODELS_NUMBERED_FOM_H
#define MODELS_NUMBERED_FOM_H

#include <fedwarp/hla.h>

enum { NUMBERED_VALUE_BYTES = 64 };

/* The class NumberN, and its one attribute or parameter, Value. Both are sent in timestamp order. */
struct numbered_class {
    fom_handle handle, value;
};

/* Returns the federation, and its `count` classes in `*classes`. */
hla_federation *numbered_federation(fw_setup *setup, const char *name, fom_kind kind, int64_t count,
                                    const struct numbered_class **classes);

#endif
