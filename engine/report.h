/* Bringing the ranks' figures, digests and results together. */
#ifndef ENGINE_REPORT_H
#define ENGINE_REPORT_H

#include "engine/rank.h"

/* Called by all ranks. Returns false on rank 0 if the results contradict one another. */
bool report_gather(struct rank *rank, fw_report *report, char **error);

#endif
