/* The FOM of the tests, and the names that their transcripts use.
 *
 *     Top           a, b (receive order)          Ping       p
 *     Top.Mid       c, e (best effort)            Ping.Echo  q
 *     Top.Mid.Low   d                             Note       n (receive order)
 *     Top.Wide      w1 to w70
 *
 * The rest is reliable and in timestamp order. Federates are A, B, C...; A2 is the second instance that A registers.
 *
 * Pigeon is a further transportation, which is unreliable. The update rates are Slow (0.25) and Fast (0.5). The
 * dimensions t, x, y and z have the upper bound 10. The default range of z is from 0 to 4, and the others have none. */
#ifndef TESTS_HLA_WORLD_H
#define TESTS_HLA_WORLD_H

#include <fedwarp/hla.h>

enum { NO_SUCH_HANDLE = 99999 };

/* What a federation may have besides. That of 2025 also has the switches on that are to change nothing. */
enum feature {
    WITH_DIMENSIONS = 1,  /* x and y for a, e, w1, w70 and Ping; those and z for b, c and Ping.Echo */
    WITH_2025 = 2,        /* Ping may be directed at Top, and Ping.Echo and Note at Top.Mid; Top.Wide has t */
    WITH_SWITCHES_ON = 4, /* those of the advisories, and that which conveys regions */
    WITH_AUTO_PROVIDE = 8,
    WITH_ADVISORIES = 16,   /* the actors have those callbacks */
    WITH_FLUSH_GRANTS = 32, /* and flush_queue_grant */
};

/* The calls below are about the world that was chosen last, or else the one with no feature. */
void world_choose(unsigned features);

enum { WORLD_MODULES = 3 };

/* Returns how many there are. The first is world_module(). */
size_t world_modules(fom_source modules[WORLD_MODULES]);
fom_source world_module(void);
const fom_model *world_fom(void);

/* NoObject and NoInteraction are classes that the FOM lacks. */
const fom_class *world_class(const char *path);
const char *world_class_name(fom_kind kind, fom_handle handle);

/* `privilege` is HLAprivilegeToDeleteObject, and `none` a member that the FOM lacks. */
const fom_member *world_member(const char *name);
const char *world_attribute_name(hla_attribute handle);

/* These give NO_SUCH_HANDLE for a name that the FOM lacks. */
hla_dimension world_dimension(char letter);
hla_transportation world_transportation(const char *name);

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
