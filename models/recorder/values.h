/* Decoded values, as JSON. */
#ifndef RECORDER_VALUES_H
#define RECORDER_VALUES_H

#include "json.h"

#include <fedwarp/fom_types.h>

void write_value(struct json *json, const fom_type *type, const fom_value *value);

#endif
