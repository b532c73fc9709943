/* The dice and the words that the parts of the improviser share. */
#ifndef TESTS_HLA_IMPROVISER_WORDS_H
#define TESTS_HLA_IMPROVISER_WORDS_H

#include "tests/hla/improviser.h"

#include <glib.h>

enum note { CALLS, REGISTERED, LAST_TAG, LAST_HEARD_OF };

/* How often, in a hundred times, an actor does these. Federations that seldom change modes or stall get further. */
struct temper {
    int switches, idles, trades;
};

#define PICK(lp, ...) pick(lp, (const char *const[]){__VA_ARGS__}, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))

static inline const char *pick(fw_lp *lp, const char *const *words, int64_t count)
{
    return words[fw_random_integer(lp, 0, count - 1)];
}

static inline bool chance(fw_lp *lp, int percent)
{
    return fw_random_integer(lp, 0, 99) < percent;
}

static inline uint64_t *notes_of(const fw_lp *lp)
{
    return ((struct actor *)lp->state)->notes;
}

static inline const struct temper *temper_of(const fw_lp *lp)
{
    return ((const struct company *)lp->parameters)->context;
}

static inline unsigned features_of(const fw_lp *lp)
{
    return ((const struct company *)lp->parameters)->features;
}

/* Runs and prints a command. Returns whether it succeeded. */
bool perform(fw_lp *lp, const char *text);

const char *object_class(fw_lp *lp);
const char *interaction_class(fw_lp *lp);
void add_time(fw_lp *lp, char *text, const char *prefix, fw_time base, int64_t least, int64_t most);

/* The tag comes from the count of calls, so each call may have one. */
void add_stamp(fw_lp *lp, char *text);

/* Some members of the class, and now and then one that it may lack. */
void add_members(fw_lp *lp, char *text, const char *class, int percent);

/* One of the actor's newest, or the last that it heard of. Returns the class that it knows it as, or a guess. */
const char *add_instance(fw_lp *lp, char *text);

/* improviser_extras.c: for the federations that have features. */
void improvise_entry(fw_lp *lp);
void improvise_subscription(fw_lp *lp);
void improvise_extra(fw_lp *lp);
void improvise_reaction(fw_lp *lp, const struct line *callback);

/* improviser_regions.c */
void improvise_region(fw_lp *lp);
void improvise_with_regions(fw_lp *lp);

/* Some members of the class, each with some regions. */
void add_pairs(fw_lp *lp, char *text, const char *class);

#endif
