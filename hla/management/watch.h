/* What the parts of the management object model share. */
#ifndef HLA_MANAGEMENT_WATCH_H
#define HLA_MANAGEMENT_WATCH_H

#include "hla/management/bulletin.h"
#include "hla/management/calls.h"
#include "hla/management/management.h"
#include "hla/message.h"

#define RTI_VERSION "fedwarp " FEDWARP_VERSION
#define FEDERATE_PATH "HLAmanager.HLAfederate"
#define FEDERATION_PATH "HLAmanager.HLAfederation"

/* Attributes of the RTI's two classes are sets of bits, by their rows in the tables of those two objects. */
struct wishes {
    uint64_t federate, federation;
};

/* A rank has this from the first interest on. Only acts change the wishes. */
struct management {
    struct wishes wished; /* what anybody has ever subscribed to */
    struct bulletin bulletin;
    GString *text, *line; /* scratch */
};

/* The ids of ROW_WATCH, and their two columns. */
enum watch_row {
    WATCH_STATE,   /* what the conditional attributes last showed, and when the time state last changed */
    WATCH_SPENT,   /* the time spent granted, and advancing */
    WATCH_TIMING,  /* the period, and when the next update is due, or 0 */
    WATCH_SERIAL,  /* of the next service report */
    WATCH_PENDING, /* at the federation's host: the attributes that it is about to update */
    WATCH_MODULE,  /* by word: the place in the federation's list, plus 1, of a module that the federate brought */
};

/* An EVENT_MANAGEMENT starts with one of these. One with no data is the timer of HLAsetTiming. */
struct memo {
    enum memo_verb {
        MEMO_ORDER,     /* an interaction for the RTI: see orders.h */
        MEMO_INQUIRY,   /* the sender may want to discover the instance */
        MEMO_EXISTENCE, /* of the sender's instance, or the federation's */
        MEMO_UPDATE,    /* update those attributes, if `range` is empty or has the federate's point */
        MEMO_CHANGE,    /* the same, together with the others that come at this step */
        MEMO_SEIZURE,   /* to itself: the owner of that one attribute of `instance` is to give way */
    } verb;
    uint32_t is_for_federation;
    uint64_t attributes;
    hla_instance instance;
    struct ddm_range range;
};

static inline struct management *management_of(const fw_lp *lp)
{
    return federation_of(lp)->management;
}

/* A bit for each of the federate's switches that is on. */
static inline uint16_t switches_on(const fw_lp *lp)
{
    return federation_of(lp)->facts.switches ^ federate_of(lp)->switches;
}

/* NULL if the MIM lacks it. */
static inline const fom_class *management_class(const fw_lp *lp, fom_kind kind, const char *path)
{
    return fom_find_class(federation_of(lp)->fom, kind, path);
}

/* ---- management.c ---- */

hla_federate federation_host(const fw_lp *lp);

/* `to` is 0 for all members. */
void memo_send(fw_lp *lp, hla_federate to, struct memo memo);

/* ---- polls.c ---- */

/* A survey of the members. Its sum is the number of answers, or for POLL_WISHES that of the watched. */
enum poll { POLL_WATCH, POLL_WISHES, POLL_HANDLE, POLL_POINTS, POLL_SEIZURE };
struct poll_question {
    uint64_t poll;
    uint64_t details[2];
};
struct survey management_poll(fw_lp *lp, struct poll_question question);

void management_begin_watching(fw_lp *lp);

/* Has every member watched from now on, and adds to the wishes. */
void management_wish(fw_lp *lp, struct wishes more);
void management_set_auto_provide(fw_lp *lp, bool is_on);

/* ---- instances.c ---- */

/* The running federate's instance, to the subscribers. */
void instances_announce(fw_lp *lp);
void instances_withdraw(fw_lp *lp);

/* What the running federate subscribes to. */
struct wishes instances_wishes(const fw_lp *lp);

void instances_follow_subscription(fw_lp *lp, const fom_class *class);
void instances_take_memo(fw_lp *lp, hla_federate sender, const struct memo *memo);

/* ---- federate_object.c and federation_object.c ---- */

/* The name in each row of the table, then NULL. */
const char *federate_object_attribute(unsigned row);
const char *federation_object_attribute(unsigned row);

void federate_object_update(fw_lp *lp, uint64_t wanted);
void federation_object_update(fw_lp *lp, uint64_t wanted);

void federate_object_begin(fw_lp *lp);

/* Updates the conditional attributes that have changed. */
void federate_object_review(fw_lp *lp);

void federate_object_set_period(fw_lp *lp, int32_t seconds);
void federate_object_take_timer(fw_lp *lp);

/* The switch that an attribute or a parameter of that name shows, or SWITCHES. */
enum hla_switch federate_object_switch(const char *name);

uint64_t federation_object_attributes_of(enum aspect aspect);

/* ---- bulletin.c ---- */

/* Fills in the box, in the class's space, of what the RTI says about that federate and that group of services. */
void box_about(const fw_lp *lp, const fom_class *class, hla_federate federate, hla_service_group group,
               struct ddm_range *box);

/* ---- calls.c ---- */

/* The exception's name and its message. It lasts until the next report. */
const char *calls_describe_refusal(fw_lp *lp, hla_status status);

/* ---- documents.c ---- */

/* The federation's modules but the MIM, and those that the federate brought; NULL past the last. */
const fom_source *documents_federation_module(const fw_lp *lp, size_t index);
const fom_source *documents_federate_module(const fw_lp *lp, size_t index);
void documents_note_modules(fw_lp *lp, const fom_source *modules, size_t count);

/* NULL if it is the standard's. */
const fom_source *documents_mim(const fw_lp *lp);

void put_module(struct bulletin *bulletin, const fom_source *module);
void put_mim(const fw_lp *lp, struct bulletin *bulletin);
void put_fdd(const fw_lp *lp, struct bulletin *bulletin);

#endif
