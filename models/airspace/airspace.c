/* The demo: a federation of aircraft and control centres. */
#include "airspace.h"

#include <math.h>
#include <object_model.h>
#include <stdlib.h>

enum { FEDERATES_FOR_A_CENTRE = 100 };

static const double square_metres_for_an_aircraft = 1e8;

struct options {
    int64_t federates;
};

static void set_defaults(fw_setup *run, const hla_federate_type *type, void *parameters)
{
    char *error = NULL;
    if (!fw_options_init(type->options, parameters, &error))
        fw_setup_fail(run, "%s", error);
    free(error);
}

static void setup(fw_setup *run, const void *options)
{
    struct aircraft_parameters aircraft = {0};
    struct centre_parameters centre = {0};
    set_defaults(run, &aircraft_type, &aircraft);
    set_defaults(run, &centre_type, &centre);
    int64_t federates = ((const struct options *)options)->federates;
    centre.sectors = (federates + FEDERATES_FOR_A_CENTRE - 1) / FEDERATES_FOR_A_CENTRE;
    aircraft.patches = federates - centre.sectors;
    aircraft.width = centre.width = sqrt(square_metres_for_an_aircraft * (double)federates);

    hla_federation *federation = hla_create_federation(run, "airspace", fom_modules, FOM_MODULE_COUNT);
    hla_add_federates(federation, &centre_type, "centre", centre.sectors, &centre);
    hla_add_federates(federation, &aircraft_type, "aircraft", aircraft.patches, &aircraft);
}

static const fw_option options[] = {
    {"federates", FW_INTEGER, offsetof(struct options, federates), "200", "aircraft and centres together", .min = 2,
     .max = 1e9},
    {0},
};

FW_MODEL(.name = "airspace",
         .help = "An HLA federation of aircraft that sense one another, and of the centres that control them.\n"
                 "Time is in seconds. With --fom it runs on RPR FOM 2.0 as well as on its own.",
         .options = options, .options_size = sizeof(struct options), .setup = setup, .end = "100");

HLA_FEDERATES(&aircraft_type, &centre_type);
