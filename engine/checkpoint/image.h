/* An image of a run, in a folder: a part from each rank, and a manifest whose renaming makes it count. Checkpoints and
 * a layer's saves are both images. All ranks make these calls together, and get the same error, or NULL. */
#ifndef ENGINE_CHECKPOINT_IMAGE_H
#define ENGINE_CHECKPOINT_IMAGE_H

#include "engine/checkpoint/anchors.h"
#include "engine/checkpoint/facts.h"

#define MANIFEST_NAME "checkpoint"
#define PARTS_PREFIX "parts-"

/* For each run of LPs: the first, how many, and their offset. */
#define RUNS_FORMAT "a(uut)"
/* What ends a part. */
#define TABLES_FORMAT "(" RUNS_FORMAT ANCHORS_FORMAT RESULTS_FORMAT PASSAGES_FORMAT ")"
/* For each part: its size, the offset of its tables, and its blocks of LPs as the first and how many. */
#define PART_ENTRY_FORMAT "(tta(uu))"
#define MANIFEST_FORMAT "(t(xtt)" FACTS_FORMAT "a" PART_ENTRY_FORMAT "v)"

struct image {
    char *folder;
    uint64_t id;
    struct position at; /* all before it has committed */
    GVariant *facts, *parts;
    GVariant *details; /* of the checkpoint, or of the save */
};

char *image_part_path(const char *folder, uint64_t id, int part);

/* Nothing may be speculative, under way, or cancelled and pending. Takes over rank 0's floating `details`. The folder's
 * last image stays until this one is on the disk. `with_output` takes in the text that has not committed. */
char *image_write(struct rank *rank, const char *folder, const struct position *at, GVariant *details,
                  bool with_output);

/* Reads the manifest, which must have details of that type. Close the image whatever the outcome. */
char *image_open(struct image *image, struct transport *transport, const char *folder, const char *details_type);
void image_close(struct image *image);

/* Puts the LPs, their traffic and the results in place of none. With `only_check` it reads as much, and changes
 * nothing. GVT is left at the start. */
char *image_load(struct rank *rank, const struct image *image, bool only_check);

#endif
