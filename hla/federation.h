/* What a rank knows of the federation. After the set-up only acts change it (lifecycle/everywhere.h), apart from the
 * scratch space. */
#ifndef HLA_FEDERATION_H
#define HLA_FEDERATION_H

#include "engine/layer.h"
#include "hla/facts.h"
#include "hla/saving/progress.h"

#include <fedwarp/hla.h>
#include <glib.h>

struct federate_set {
    hla_federation *federation;
    hla_federate_type type;
    struct layer layer;
    char *name;
    fw_id first;
    uint32_t count;
    struct loop_runner *runner; /* NULL unless they have a main loop */
    const fom_model *som;       /* NULL forbids nothing */

    /* What the LP would do if federations were never saved. */
    struct {
        void (*start)(fw_lp *lp);
        void (*event)(fw_lp *lp, const fw_event *event);
        void (*finish)(fw_lp *lp);
        bool (*wants_wake)(fw_lp *lp);
    } unsaved;
};

struct hla_federation {
    fw_setup *setup;
    const char *name; /* of the latest */
    bool exists;
    hla_federate witness; /* one that is joined, or 0 if none is known to be */
    char *module_names;   /* of the set-up */
    fom_model *fom;
    const struct stage *stage; /* the last of the FOM's: see lifecycle/modules.h */
    GPtrArray *stages;         /* all that the run has had */
    GStringChunk *texts;       /* that last for the run */
    struct facts facts;
    struct management *management; /* NULL until a federate shows interest in it */
    GPtrArray *sets;               /* in order of id */
    GHashTable *sets_by_name;
    struct outside_federates *outside; /* NULL unless the run admits any */

    struct progress progress;
    GArray *schedule;                  /* of struct appointment */
    const struct federate_set *keeper; /* its first federate conducts saves and restores */

    /* Scratch, which no event relies on another to have left. */
    hla_value *values; /* of the message being delivered */
    size_t values_capacity;
    GString *error, *asked_name, *cause;
};

static inline hla_federate federate_handle(fw_id id)
{
    return id + 1;
}

/* Rank 0 reads the files for all. The array is the caller's to free; what it points to lasts for the run. */
fom_source *federation_read_modules(fw_setup *setup, const char *what, const char *const *paths, size_t count);
/* NULL if the set-up has failed, now or before. */
fom_model *federation_load_modules(fw_setup *setup, const fom_source *modules, size_t count);

/* For the set-up and for acts. Call the first whenever the FOM is replaced, and then the second if it is that of a new
 * federation. */
void federation_take_fom(hla_federation *federation, fom_model *fom);
void federation_begin(hla_federation *federation);

/* One more than the highest id of a federate. */
size_t federation_size(const hla_federation *federation);

/* The set that `federate` belongs to; NULL if it is no federate's handle. */
const struct federate_set *federation_set_with(const hla_federation *federation, hla_federate federate);

/* How many of the set's LPs may keep books for others. */
uint32_t federation_homes_in(const struct federate_set *set);

/* The federate whose LP keeps the books for a label or a name, whether or not it is joined. */
hla_federate federation_home_of(const hla_federation *federation, const char *text);

void federation_write_name(GString *name, const struct federate_set *set, fw_id id);

/* It lasts until the next name of a federate or an instance is asked for. */
const char *federation_name_of(const fw_lp *lp);

#endif
