/* The actor's words for the management object model, beside those of saving_words.h. Names of the MIM lack their HLA.
 * WHO is a federate's letter, or `federation`. Commands:
 *
 *     watch [federation] $ATTRIBUTE,...     poll WHO|all $ATTRIBUTE,...     whose|claim WHO $ATTRIBUTE    drop WHO
 *     hear [federation] $REPORT,...         tell WHO|nobody $INTERACTION/PARAMETER:VALUE/...
 *     aim WHO [$GROUP]     watch|poll|hear within $NAME     (the first puts the region that the others use)
 *
 * Callbacks:
 *
 *     found WHO    gone WHO    shows WHO ATTRIBUTE:VALUE...    REPORT PARAMETER:VALUE...    kept WHO    denied WHO
 *
 * Handles are the names of world.h, lists have commas between their items, and records have = between their fields. A
 * value that starts with ! is sent as just that text. Values pass through the codec of fom/, and its datatypes. */
#ifndef TESTS_HLA_MANAGEMENT_MANAGER_H
#define TESTS_HLA_MANAGEMENT_MANAGER_H

#include "tests/hla/script.h"

#include <glib.h>

void manager_adapt(hla_federate_type *type);
void manager_adapt_for_saving(hla_federate_type *type);
hla_status manager_command(fw_lp *lp, const struct line *command, char *answer);

#define MANAGE(...) PLAY(__VA_ARGS__, .adapt = manager_adapt, .command = manager_command)
#define MANAGE_2025(...) MANAGE(__VA_ARGS__, .features = WITH_2025)
#define MANAGE_BOTH(...) (MANAGE(__VA_ARGS__), MANAGE_2025(__VA_ARGS__))

/* values.c. The bytes are in the LP's memory. */
hla_value manager_encode(fw_lp *lp, const fom_member *member, const char *text);
void manager_decode(fw_lp *lp, const fom_member *member, const hla_value *value, char *line);

#endif
