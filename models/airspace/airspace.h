/* The two kinds of federate. Distances are in metres, and times in seconds. */
#ifndef AIRSPACE_AIRSPACE_H
#define AIRSPACE_AIRSPACE_H

#include "map.h"
#include "messages.h"

struct aircraft_parameters {
    double width; /* of the square airspace */
    double speed, report_interval, sensor_range;
    int64_t patches; /* in which the aircraft of a set start, one after another */
    struct handles handles;
    struct map map;
};

struct centre_parameters {
    double width;
    int64_t sectors; /* one for each centre */
    double sweep_interval;
    int64_t instructions; /* at most, in one sweep */
    struct handles handles;
    struct map map;
};

extern const hla_federate_type aircraft_type, centre_type;

#endif
