/* What the system says of memory. */
#ifndef ENGINE_NODE_MEMORY_H
#define ENGINE_NODE_MEMORY_H

#include <stddef.h>

/* The node's memory, or less if this process's cgroup or an ancestor of it has a limit. `root` is "" but in tests. */
size_t node_memory_bytes(const char *root);

size_t resident_bytes(void);

/* Of this program. getrusage would count the one that started it too. */
size_t peak_resident_bytes(void);

#endif
