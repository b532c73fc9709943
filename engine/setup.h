/* What a model's setup function builds. */
#ifndef ENGINE_SETUP_H
#define ENGINE_SETUP_H

#include "engine/lp.h"
#include "engine/transport.h"
#include "engine/vector.h"

#include <fedwarp/run.h>

struct kept_object {
    void *object;
    void (*release)(void *);
};

struct fw_setup {
    struct transport *transport;
    const fw_settings *settings;
    VECTOR(struct lp_set) sets;
    GHashTable *sets_by_name; /* to an fw_set */
    uint64_t lp_count;
    VECTOR(struct kept_object) kept;
    VECTOR(struct span) shared; /* what fw_setup_allocate cuts from */
    size_t shared_room;         /* in the last of those */
    size_t shared_bytes;        /* in all of them */
    uint64_t shared_layout;     /* a hash of the sizes asked for */
    fw_time_type time_type;
    int64_t end, warm_up;
    uint64_t seed;
    fw_time lookahead;
    fw_placement placement; /* that was chosen */
    GArray *links;          /* until they have been used */
    bool fom_files_taken;
    VECTOR(const char *) outputs; /* the paths given to fw_setup_output */
    struct inputs *inputs;        /* NULL until one is opened */
    const char *folder;           /* what paths count from; NULL is the working directory */
    char *place;                  /* what failures are prefixed with */
    GVariantBuilder *request;     /* facts for a checkpoint, until they go into the next */
    GVariant *facts;
    GArray *objects;          /* that are loaded; NULL until they are asked for */
    struct image *checkpoint; /* that the run resumes from, until it is loaded */
    struct outside *outside;
    char *error;
    bool error_is_shared; /* all ranks know of it */
};

/* Calls the model's setup function, and checks what it made. If the run resumes, it opens the checkpoint first. */
void setup_run(fw_setup *setup, struct transport *transport, const fw_model *model, const void *options,
               const fw_settings *settings);

/* Waits for all ranks. Returns false if any has failed, and then all have the same `setup->error`. */
bool setup_agree(fw_setup *setup);

/* shared_data.c: a copy in memory from fw_setup_allocate, with its texts. */
const void *setup_share_options(fw_setup *setup, const fw_model *model, const void *options);

/* input.c: reads all the inputs, to add their hashes to the facts. */
void inputs_add_facts(fw_setup *setup);

void setup_destroy(fw_setup *setup);

#endif
