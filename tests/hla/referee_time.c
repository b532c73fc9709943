/* What the time services must answer, and what they change. */
#include "tests/hla/referee_hearing.h"

static double number_in(const struct hearing *hearing)
{
    return strtod(hearing->call->subject, NULL);
}

static void check_idle(struct hearing *hearing, bool needs_regulation_settled, bool needs_constraint_settled)
{
    const struct player *player = hearing->player;
    ground(hearing, player->advancing, "InTimeAdvancingState");
    ground(hearing, needs_regulation_settled && player->regulation == PENDING, "RequestForTimeRegulationPending");
    ground(hearing, needs_constraint_settled && player->constraint == PENDING, "RequestForTimeConstrainedPending");
}

static void regulate(struct hearing *hearing)
{
    check_idle(hearing, true, false);
    ground(hearing, hearing->player->regulation == ON, "TimeRegulationAlreadyEnabled");
    ground(hearing, number_in(hearing) < 0, "InvalidLookahead");
    if (!is_allowed(hearing))
        return;
    hearing->player->regulation = PENDING;
    hearing->player->lookahead = hearing->player->wanted_lookahead = number_in(hearing);
}

static void unregulate(struct hearing *hearing)
{
    if (!ground(hearing, hearing->player->regulation != ON, "TimeRegulationIsNotEnabled"))
        hearing->player->regulation = OFF;
}

static void constrain(struct hearing *hearing)
{
    check_idle(hearing, false, true);
    ground(hearing, hearing->player->constraint == ON, "TimeConstrainedAlreadyEnabled");
    if (is_allowed(hearing))
        hearing->player->constraint = PENDING;
}

static void unconstrain(struct hearing *hearing)
{
    if (!ground(hearing, hearing->player->constraint != ON, "TimeConstrainedIsNotEnabled"))
        hearing->player->constraint = OFF;
}

static void set_asynchronous(struct hearing *hearing)
{
    bool on = is(hearing->call->subject, "on");
    ground(hearing, hearing->player->asynchronous == on,
           on ? "AsynchronousDeliveryAlreadyEnabled" : "AsynchronousDeliveryAlreadyDisabled");
    hearing->player->asynchronous = on;
}

static void advance(struct hearing *hearing)
{
    struct player *player = hearing->player;
    check_idle(hearing, true, true);
    ground(hearing, number_in(hearing) < 0, "InvalidLogicalTime");
    ground(hearing, number_in(hearing) < player->time, "LogicalTimeAlreadyPassed");
    if (!is_allowed(hearing))
        return;
    player->advancing = true;
    player->flushing = is(hearing->call->verb, "fqr");
    player->available = player->flushing || g_str_has_suffix(hearing->call->verb, "ra");
    player->next_message = hearing->call->verb[0] == 'n';
    player->requested = player->grant = number_in(hearing);
}

static void use_lookahead(struct hearing *hearing)
{
    struct player *player = hearing->player;
    ground(hearing, player->regulation != ON, "TimeRegulationIsNotEnabled");
    if (!hearing->call->subject) {
        expect_answer(hearing, !is_allowed(hearing) || strtod(hearing->call->answer, NULL) == player->lookahead);
        return;
    }
    check_idle(hearing, false, false);
    ground(hearing, number_in(hearing) < 0, "InvalidLookahead");
    if (!is_allowed(hearing))
        return;
    player->wanted_lookahead = number_in(hearing);
    player->lookahead = MAX(player->lookahead, player->wanted_lookahead);
}

static void query_time(struct hearing *hearing)
{
    expect_answer(hearing, strtod(hearing->call->answer, NULL) == hearing->player->time);
}

static void query_bound(struct hearing *hearing)
{
    bool is_galt = is(hearing->call->verb, "galt");
    double *last = is_galt ? &hearing->referee->galt : &hearing->player->lits,
           bound = strtod(hearing->call->answer, NULL);
    expect_answer(hearing, bound >= *last && (!is_galt || bound >= hearing->referee->present));
    *last = bound;
}

const struct service referee_time_services[] = {{"galt", query_bound},
                                                {"lits", query_bound},
                                                {"regulate", regulate},
                                                {"unregulate", unregulate},
                                                {"async", set_asynchronous},
                                                {"constrain", constrain},
                                                {"unconstrain", unconstrain},
                                                {"time", query_time},
                                                {"lookahead", use_lookahead},
                                                {"tar", advance},
                                                {"tara", advance},
                                                {"nmr", advance},
                                                {"fqr", advance},
                                                {"nmra", advance},
                                                {0}};
