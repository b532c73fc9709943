/* The FOM of the tests, and the names that their transcripts use.
 *
 *     Top           a, b (receive order)          Ping       p
 *     Top.Mid       c, e (best effort)            Ping.Echo  q
 *     Top.Mid.Low   d                             Note       n (receive order)
 *     Top.Wide      w1 to w70
 *
 * The rest is reliable and in timestamp order. Federates are A, B, C...; A2 is the second instance that A registers. */
#ifndef TESTS_HLA_WORLD_H
#define TESTS_HLA_WORLD_H

#include <fedwarp/hla.h>

enum { NO_SUCH_HANDLE = 99999 };

fom_source world_module(void);
const fom_model *world_fom(void);

/* NoObject and NoInteraction are classes that the FOM lacks. */
const fom_class *world_class(const char *path);
const char *world_class_name(fom_kind kind, fom_handle handle);

/* `privilege` is HLAprivilegeToDeleteObject, and `none` a member that the FOM lacks. */
const fom_member *world_member(const char *name);
const char *world_attribute_name(hla_attribute handle);

struct instance_text {
    char text[16];
};

hla_instance world_instance(const char *name);
struct instance_text world_instance_name(hla_instance instance);

static inline char world_letter(hla_federate federate)
{
    return (char)('A' + federate - 1);
}

#endif
