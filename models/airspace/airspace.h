/* The two kinds of federate. Distances are in metres, and times in seconds. */
#ifndef AIRSPACE_AIRSPACE_H
#define AIRSPACE_AIRSPACE_H

#include "messages.h"

struct aircraft_parameters {
    double width; /* of the square airspace */
    double speed, report_interval;
    struct handles handles;
};

struct centre_parameters {
    double width;
    int64_t sectors; /* strips from west to east, one for each centre */
    double sweep_interval;
    int64_t instructions; /* at most, in one sweep */
    struct handles handles;
};

extern const hla_federate_type aircraft_type, centre_type;

#endif
