/* A whole run, on any transport. */
#ifndef ENGINE_RUN_H
#define ENGINE_RUN_H

#include "engine/transport.h"

#include <fedwarp/run.h>

fw_report *run_on(struct transport *transport, const fw_model *model, const void *options, const fw_settings *settings);

#endif
