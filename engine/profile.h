/* What the record has beyond the figures: the run's course, the rollbacks of each type of LP, and the traffic between
 * ranks. None of it is touched by an event that is not rolled back, and none of it grows with the run. */
#ifndef ENGINE_PROFILE_H
#define ENGINE_PROFILE_H

#include <fedwarp/run.h>
#include <glib.h>

struct rank;

struct timeline {
    fw_sample samples[FW_MOST_SAMPLES];
    size_t count;
    double due, gap; /* in seconds of the run */
};

/* After a round. */
void profile_sample(struct rank *rank, double now);

#define PROFILE_FORMAT "(a(sttt)at)"

GVariant *profile_pack(const struct rank *rank);

/* On rank 0: the first once, and then the second for each rank's part. `types` is empty at first, and maps a name to
 * its place in the report. */
void profile_begin_report(const struct rank *rank, fw_report *report);
void profile_merge(fw_report *report, GHashTable *types, int from, GVariant *packed);
void profile_free_report(fw_report *report);

#endif
