/* The actor's words for the federation's life. Commands:
 *
 *     connect    disconnect    create|mim [FEDERATION] [$MODULE,...]    destroy [FEDERATION]
 *     list       members [FEDERATION]    enter [TYPE] [$MODULE,...]    directive [ACTION]    expel|cut FEDERATE
 *     handle CLASS[/ATTRIBUTE]    emit CLASS    sign CLASS/ATTRIBUTE
 *
 * Callbacks:
 *
 *     dropped FAULT    expelled REASON    federations NAME TIME    members FEDERATION NAME=TYPE...    missing NAME
 *
 * The modules are those of words.c, and `mim` takes the first as a MIM. `emit` publishes and sends an interaction of
 * any class, and `sign` publishes, registers and updates an attribute of any. */
#ifndef TESTS_HLA_LIFECYCLE_WORDS_H
#define TESTS_HLA_LIFECYCLE_WORDS_H

#include "tests/hla/script.h"

void words_adapt(hla_federate_type *type);
hla_status words_command(fw_lp *lp, const struct line *command, char *answer);

/* Returns the status, and makes it the answer unless the service has given one. */
hla_status words_answer(hla_status status, char *answer);

/* Hands a callback to the actor's director. */
void words_tell(fw_lp *lp, const char *format, ...) FW_PRINTF(2, 3);

#define LIFE(...) PLAY(__VA_ARGS__, .adapt = words_adapt, .command = words_command)

#endif
