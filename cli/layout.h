/* Where the ranks run: binding each to cores, and saying where it is. All ranks make these calls. */
#ifndef CLI_LAYOUT_H
#define CLI_LAYOUT_H

#include "cli/job.h"

#include <jansson.h>

/* Gives each rank of a node its share of the cores that the job may use there, and has it prefer their memory. It does
 * nothing where the launcher has bound the ranks or was told not to, or where there are more ranks than cores. Returns
 * whether it has bound this rank. */
bool layout_bind(const struct job *job);

/* On rank 0, an object for each rank with its `host`, its `cpus` and who chose those. NULL elsewhere. */
json_t *layout_gather(const struct job *job, bool was_bound);

/* Whether Open MPI was told to do without it, as for a trial of the network on one node. */
bool layout_forbids_shared_memory(void);

#endif
