/* The one shape of the ownership services and callbacks: an instance and a set of its attributes. */
#ifndef HLA_OWNERSHIP_SERVICE_H
#define HLA_OWNERSHIP_SERVICE_H

#include "hla/ownership/stakes.h"

/* Those attributes of the share's word that are in some state. */
typedef uint64_t attribute_state(const fw_lp *lp, struct share share);

/* Every attribute must be in the state, or none may be. */
struct precondition {
    attribute_state *state;
    enum { ALL, NONE } of_them;
    hla_status exception;
    const char *complaint; /* follows "the federate" */
};

struct ownership_service {
    void (*act)(fw_lp *lp, struct share share, hla_bytes tag); /* for each word that has attributes; may be NULL */
    fom_right right; /* that a SOM must give, or 0. Acquiring also needs the class to be published. */
    struct precondition preconditions[4];
};

struct attribute_set {
    hla_instance instance;
    const hla_attribute *attributes;
    size_t count;
};

/* Checks all the attributes, and only then acts. */
hla_status ownership_serve(fw_lp *lp, const struct ownership_service *service, struct attribute_set set, hla_bytes tag);

attribute_state owned_bits, published_bits;
#define OWNS owned_bits, ALL, HLA_ATTRIBUTE_NOT_OWNED, "does not own"

/* Writes the handles of those of the share's attributes that the federate knows now, and returns how many. */
size_t share_handles(const fw_lp *lp, struct share share, hla_attribute *handles);

/* Gives a callback about a share, unless that is empty or the instance is unknown. More arguments may follow. */
#define SHARE_CALL_BACK(lp, name, about, ...)                                         \
    do {                                                                              \
        struct share told = (about);                                                  \
        hla_attribute handles[WORD_BITS];                                             \
        size_t handle_count = share_handles(lp, told, handles);                       \
        if (handle_count)                                                             \
            CALL_BACK(lp, name, told.instance, handles, handle_count, ##__VA_ARGS__); \
    } while (0)

/* owner.c */
void owner_take(fw_lp *lp, const struct letter *letter);
void owner_release(fw_lp *lp, struct share share, hla_bytes tag);
void owner_stop_arbitrating(fw_lp *lp, struct share share);

/* acquirer.c */
void acquirer_take(fw_lp *lp, const struct letter *letter);
void acquirer_give_up(fw_lp *lp, struct share share);

#endif
