/* In place of partition.c, in a build without Scotch. */
#include "engine/placement/graph.h"

// NOLINTNEXTLINE(readability-non-const-parameter): the other build writes to it
char *partition(GArray *links G_GNUC_UNUSED, fw_id lp_count G_GNUC_UNUSED, uint32_t part_count G_GNUC_UNUSED,
                uint32_t *parts G_GNUC_UNUSED)
{
    return g_strdup("this fedwarp was built without Scotch");
}
