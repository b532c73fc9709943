/* The programs and libraries that the process has loaded. */
#ifndef ENGINE_CHECKPOINT_OBJECTS_H
#define ENGINE_CHECKPOINT_OBJECTS_H

#include "rollback/heap.h"

#include <fedwarp/engine.h>

struct loaded_object {
    const char *name; /* of its file, without the folder */
    struct span span;
    uint64_t build; /* a hash of its code and constants */
    bool is_plugin, is_engine;
};

/* The plug-ins, the engine, and whatever else lies in the plug-ins' zone. They last for the run. */
const GArray *objects_of(fw_setup *setup);

#endif
