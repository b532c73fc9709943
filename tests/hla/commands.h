/* The services, as commands for an actor. A new service needs a row in the table of commands.c.
 *
 *     join [FEDERATION]    resign [divest|delete|cancel|delete-divest|cancel-delete-divest|nothing]
 *     publish|unpublish|subscribe|unsubscribe CLASS [ATTRIBUTE...]
 *     register CLASS       update INSTANCE ATTRIBUTE... [#TAG] [@TIME]    delete INSTANCE [#TAG] [@TIME]
 *     known INSTANCE       send CLASS [PARAMETER...] [#TAG] [@TIME]       retract #TAG
 *     regulate LOOKAHEAD   unregulate    constrain    unconstrain         async on|off
 *     tar|tara|nmr|nmra|fqr TIME         time         present             lookahead [LOOKAHEAD]
 *     order CLASS RO|TSO                 order INSTANCE ATTRIBUTE... RO|TSO
 *     divest|negotiate|unnegotiate|confirm|yield|deny|acquire|try|cancel|query|owns INSTANCE ATTRIBUTE... [#TAG]
 *     point LABEL [FEDERATES] [#TAG]     achieve|fail LABEL               (FEDERATES is letters, as in ACD)
 *     later TIME    galt    lits         retract federate|route|number|time|seal #TAG   (changes that field first)
 *     reserve|release $NAME              reserve|release many $NAME,...   register CLASS $NAME
 *     forget INSTANCE                    request INSTANCE|CLASS ATTRIBUTE... [#TAG]          autoprovide
 *
 * `yield` divests if wanted, and answers with what went, as in `a,b` or `nothing`. `try` acquires if available.
 * A time is a number, `final`, or +N from the federate's logical time. */
#ifndef TESTS_HLA_COMMANDS_H
#define TESTS_HLA_COMMANDS_H

#include "tests/hla/actor.h"

/* `answer` has room for LINE_BYTES. It gets the exception's name, or what the service returns, or else "OK". A message
 * is answered with the order that it was sent in. */
hla_status command_run(fw_lp *lp, const struct line *command, char *answer);

#endif
