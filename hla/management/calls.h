/* How the management object model learns of a watched federate's services and callbacks. A federate that is not watched
 * pays the test of one byte. */
#ifndef HLA_MANAGEMENT_CALLS_H
#define HLA_MANAGEMENT_CALLS_H

#include "hla/management/arguments.h"

/* A federate's `watching`. What a service calls in turn is not reported. */
enum { UNWATCHED, WATCHED, WATCHED_IN_SERVICE };

/* The first line of each service, with all its parameters after `lp`. For a watched federate it calls the service
 * again, and reports that. */
#define WATCH(service, ...)                                                          \
    do {                                                                             \
        if (G_UNLIKELY(layer_context(lp) && federate_of(lp)->watching == WATCHED)) { \
            struct begun begun = calls_begin(lp);                                    \
            hla_status outcome = service(begun.lp, ##__VA_ARGS__);                   \
            return calls_end(begun, #service, ARGUMENTS(__VA_ARGS__), outcome);      \
        }                                                                            \
    } while (0)

struct begun {
    fw_lp *lp;         /* handed back, so that a short service needs no register saved on its common path */
    uint64_t standing; /* what the report needs if the service resigns the federate */
};

struct begun calls_begin(fw_lp *lp) __attribute__((cold));
hla_status calls_end(struct begun begun, const char *service, const struct argument *arguments, hla_status outcome)
    __attribute__((cold));

/* For a watched federate, each callback is given to this type first. */
extern const hla_federate_type calls_witness;
void calls_note_callback(fw_lp *lp, const char *callback, const struct argument *arguments);
bool calls_are_reported(const fw_lp *lp);

#endif
