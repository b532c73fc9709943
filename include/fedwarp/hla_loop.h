/* Callback control, for a federate whose type has a `main_loop`. Part of <fedwarp/hla.h>.
 *
 * Such a federate gets callbacks only while it evokes them. The standard's waiting times are left out, since no run
 * depends on the wall clock. */
#ifndef FEDWARP_HLA_LOOP_H
#define FEDWARP_HLA_LOOP_H

#include <fedwarp/hla_status.h>

#define HLA_DEFAULT_STACK_SIZE ((size_t)256 << 10)
#define HLA_LEAST_STACK_SIZE ((size_t)32 << 10)
#define HLA_LARGEST_STACK_SIZE ((size_t)1 << 30)

/* Waits for one callback. With no request open, it returns without one once the present holds nothing more; called
 * again with nothing done in between, it waits. `*called` says whether a callback came; `called` may be NULL.
 *
 * If the run ends first it returns HLA_END_OF_RUN, and the federate may then do what `finish` may. The loop ends there
 * and then, as if it had returned, if it evokes once more or gives that status to HLA_CHECK. */
FW_API hla_status hla_evoke_callback(fw_lp *lp, bool *called);

/* The same, but it also gives the callbacks that are due together with the first. If an open request is to be granted
 * for the present, those are all up to the grant. */
FW_API hla_status hla_evoke_multiple_callbacks(fw_lp *lp, bool *called);

/* While callbacks are disabled, evoking returns at once without any, and none is lost. An event-driven federate cannot
 * disable them, since nothing could enable them again. */
FW_API hla_status hla_disable_callbacks(fw_lp *lp);
FW_API hla_status hla_enable_callbacks(fw_lp *lp);

#endif
