/* Federations that follow a script. Each line of a script is a rule: a federate, a cue, and commands (commands.h).
 *
 *     A start: regulate 1; publish Ping
 *     A regulating: send Ping #1 @0 = InvalidLogicalTime; tar 5
 *     A grant*: tar +5
 *
 * A callback (actor.h) sets off the first rule whose cue it begins with. Each rule must be used, and is used once,
 * unless its cue ends in a star. A command must succeed, or give the answer that follows `=`.
 *
 * The transcript has a line for each federate that had callbacks: "A: regulating 0; grant 5; grant 10". */
#ifndef TESTS_HLA_SCRIPT_H
#define TESTS_HLA_SCRIPT_H

#include "tests/hla/actor.h"
#include "tests/support/suite.h"

enum time_types { BOTH_TIME_TYPES, ONLY_FLOAT64, ONLY_INT64 };

struct play {
    const char *script;
    const char *transcript; /* NULL leaves the callbacks unprinted */
    const char *end;        /* NULL is 1000 */
    enum time_types time_types;
    fw_status status;
    const char *reason; /* a part of it */
    bool only_sequential;
    bool auto_provides;
    unsigned features; /* of world.h */

    /* For services that the actor does not know. Each may be NULL. `command` takes the place of command_run. */
    void (*adapt)(hla_federate_type *type);
    hla_status (*command)(fw_lp *lp, const struct line *command, char *answer);
};

/* Asserts the transcript and the way that the run ends, sequentially, with each event undone and run again, and on
 * several ranks. Returns the rolled-back events and anti-messages of the runs on several ranks. */
#define PLAY(...) script_play((struct play){__VA_ARGS__}, __FILE__, __LINE__)
fw_figures script_play(struct play play, const char *file, int line);

/* Runs two actors sequentially, so that the director may assert. */
void script_run_directly(void (*director)(fw_lp *lp, const char *callback));

#define ASSERT_STATUS(call, expected) ASSERT_TEXT(hla_status_name(call), expected)

#endif
