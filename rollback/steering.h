/* Having the dynamic linker load a library at the same address in every process, whatever the randomisation. */
#ifndef ROLLBACK_STEERING_H
#define ROLLBACK_STEERING_H

#include <glib.h>

/* Until steering_end, new mappings go downward from `top`: Linux takes the highest gap that fits, and this reserves
 * all gaps above. Where it cannot, as under a limit on virtual memory, they go where they would have gone. */
GArray *steering_begin(void *top);
void steering_end(GArray *reserved);

#endif
