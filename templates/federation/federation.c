/* Lets the plug-in run without a scenario: fedwarp run build/@NAME@.so --walkers 100 */
#include "object_model.h"

#include <fedwarp/hla.h>

extern const hla_federate_type walker;

struct options {
    int64_t walkers;
};

static const fw_option option_table[] = {
    FW_OPTION(struct options, walkers, "50", "how many federates", .min = 1, .max = 1e6),
    {0},
};

static void setup(fw_setup *run, const void *options)
{
    hla_federation *federation = hla_create_federation(run, "@NAME@", fom_modules, FOM_MODULE_COUNT);
    hla_add_federates(federation, &walker, "walker", ((const struct options *)options)->walkers, NULL);
}

FW_MODEL(.name = "@NAME@", .help = "Walkers that keep together.", .options = option_table,
         .options_size = sizeof(struct options), .setup = setup, .end = "1000");
