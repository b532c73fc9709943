/* What aircraft and centres tell one another, and its encoding. The same code serves airspace.xml and RPR FOM 2.0. */
#ifndef AIRSPACE_MESSAGES_H
#define AIRSPACE_MESSAGES_H

#include "earth.h"

#include <fedwarp/hla.h>

/* In seconds: every federate's lookahead. */
#define RADIO_DELAY 0.25

struct handles {
    hla_object_class aircraft;
    hla_attribute identifier, spatial, marking;
    hla_interaction_class set_data;
    hla_parameter originator, receiver, request, datums;
};

/* `centre` and `aircraft` are the numbers that entity identifiers are made from. */
struct instruction {
    uint32_t centre, aircraft;
    uint32_t request;
    uint32_t heading; /* in degrees */
};

void handles_find(hla_federation *federation, struct handles *handles);

/* Joins, and asks for scope advisories, to regulate and to be constrained. */
void join_in_step(fw_lp *lp);

void send_report(fw_lp *lp, const struct handles *handles, hla_instance instance, const struct motion *motion,
                 bool with_identifier, double time);
void send_instruction(fw_lp *lp, const struct handles *handles, struct instruction instruction, hla_region address,
                      double time);
void send_marking(fw_lp *lp, const struct handles *handles, hla_instance instance, uint32_t centre);

/* These return false if the value is absent or of another kind. */
bool read_entity(const hla_value *value, uint32_t *number);
bool read_spatial(const hla_value *value, struct motion *motion);
bool read_heading(const hla_value *value, uint32_t *heading);

#endif
