/* What every public header needs.
 *
 * One rule for errors: a call that can fail for a reason outside the program returns false or NULL, and stores a
 * message that names the cause and the place in `*error`. The caller releases the message with free(). HLA services
 * return the standard's exception as a status instead. */
#ifndef FEDWARP_API_H
#define FEDWARP_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define FW_API extern "C" __attribute__((visibility("default")))
#else
#define FW_API extern __attribute__((visibility("default")))
#endif

#define FW_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))

#endif
