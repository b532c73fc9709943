/* The trace: a line for each committed event, in order. It is the same on any number of ranks. */
#ifndef ENGINE_TRACE_H
#define ENGINE_TRACE_H

#include "engine/rank.h"

/* Does nothing unless the settings ask for a trace. */
bool trace_open(struct rank *rank, char **error);

/* Call when the running event is over. */
void trace_event(struct rank *rank);

#endif
