/* `fedwarp serve`, and what `fedwarp run --listen` shares with it. */
#ifndef CLI_SERVE_H
#define CLI_SERVE_H

#include "cli/job.h"

#include <fedwarp/gateway.h>

int command_serve(int argc, char **argv);

/* All ranks call this. Without `options->listen` it opens nothing. Returns 0, or an exit status once it has complained.
 */
int serve_listen(const struct job *job, const fw_gateway_options *options, fw_gateway **gateway);

#endif
