/* When a run saves itself, and how it resumes. But for the first two, all ranks make these calls together. */
#ifndef ENGINE_CHECKPOINT_CHECKPOINT_H
#define ENGINE_CHECKPOINT_CHECKPOINT_H

#include "engine/checkpoint/image.h"

/* The seeds of the set-up and of the streams, the events so far, the time and step of the last, the end time if the run
 * depends on it or else -1, the acts, the outputs' marks, and the host's notes. */
#define DETAILS_FORMAT "(tttxuxa(uay)" MARKS_FORMAT "aay)"
enum detail {
    DETAIL_SETUP_SEED,
    DETAIL_SEED,
    DETAIL_EVENTS,
    DETAIL_LAST_TIME,
    DETAIL_LAST_STEP,
    DETAIL_END,
    DETAIL_ACTS,
    DETAIL_MARKS,
    DETAIL_NOTES
};

/* ---- checkpoint.c ---- */

void checkpoints_destroy(struct rank *rank);

/* For this rank's vote. */
bool checkpoint_is_wanted(const struct rank *rank);

/* Call after the set-up, which fails if the settings ask for checkpoints that cannot be made. */
void checkpoints_plan(struct rank *rank);

/* Call when the LPs have started. Returns why they could not be saved as they are, or NULL. */
char *checkpoints_begin(struct rank *rank);

/* The rest is for between two rounds. This one saves if its time has come, or a rank voted for it. */
void checkpoint_if_due(struct rank *rank, bool was_voted_for);
void checkpoint_at_end(struct rank *rank);

/* Returns the reason to give for the interruption. */
char *checkpoint_on_interrupt(struct rank *rank);

/* ---- resume.c ---- */

/* Before the model's set-up, which gets its old seed. On failure of this or the next, the set-up has failed. */
void resume_open(fw_setup *setup);

/* In place of the start callbacks. */
void resume_load(struct rank *rank);

/* Where a file that the model names goes. A branch has one of its own, and leaves the first run's alone. */
const char *resume_output_path(const struct rank *rank, const char *path);
void resume_close(fw_setup *setup);

#endif
