/* The services, as commands for an actor. A new service needs a row in a table of commands*.c.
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
 * A time is a number, `final`, or +N from the federate's logical time.
 *
 *     subscribe|listen CLASS [ATTRIBUTE...] [~RATE]      rate ~RATE    rate INSTANCE ATTRIBUTE    (`listen` is passive)
 *     publish|unpublish|subscribe|overhear|unsubscribe CLASS >CLASS,...         (`overhear` is universal; > is all)
 *     direct INSTANCE CLASS [PARAMETER...] [#TAG] [@TIME]                       order CLASS ATTRIBUTE... RO|TSO
 *     transport INSTANCE|CLASS [ATTRIBUTE...] ^TRANSPORTATION    uses INSTANCE ATTRIBUTE    uses CLASS FEDERATE
 *     switch NAME [On|Off]    enable|disable NAME                               (see commands_switches.c)
 *
 *     create [x,y]    bound %1 [x0-5]    commit %1,2    erase %1    ranges %1    range %1 [x]
 *     region [x0-5,y2-3]    move %1 [x0-5]               (these two make all the calls that it takes, and commit)
 *     associate|unassociate INSTANCE ATTRIBUTE... %1,2 [ATTRIBUTE... %3]        dimensions CLASS [ATTRIBUTE]
 *
 * `register`, `subscribe`, `listen`, `unsubscribe`, `send` and `request` take regions in the same way. %2 is the second
 * that the actor has created, and %0 the last that came with a message. */
#ifndef TESTS_HLA_COMMANDS_H
#define TESTS_HLA_COMMANDS_H

#include "tests/hla/actor.h"

/* `answer` has room for LINE_BYTES. It gets the exception's name, or what the service returns, or else "OK". A message
 * is answered with the order that it was sent in. */
hla_status command_run(fw_lp *lp, const struct line *command, char *answer);

#endif
