#include "hla/time_modes.h"

#include "hla/advance.h"
#include "hla/clock.h"
#include "hla/delivery.h"
#include "hla/routes.h"

static hla_status check_lookahead(fw_lp *lp, fw_time *lookahead)
{
    return time_is_valid(lp, lookahead)
               ? HLA_OK
               : REFUSE(lp, HLA_INVALID_LOOKAHEAD, "%s is not a lookahead", TIME_TEXT(lp, *lookahead));
}

hla_status hla_enable_time_regulation(fw_lp *lp, fw_time lookahead)
{
    WATCH(hla_enable_time_regulation, lookahead);
    TRY(check_joined(lp));
    struct federate *federate = federate_of(lp);
    if (federate->regulation == MODE_ON)
        return REFUSE(lp, HLA_TIME_REGULATION_ALREADY_ENABLED, "the federate regulates already");
    TRY(check_regulation_settled(lp));
    TRY(advance_check_idle(lp));
    TRY(check_lookahead(lp, &lookahead));
    federate->regulation = MODE_PENDING;
    federate->lookahead = federate->wanted_lookahead = lookahead;
    return HLA_OK;
}

hla_status hla_disable_time_regulation(fw_lp *lp)
{
    WATCH(hla_disable_time_regulation);
    TRY(check_regulating(lp));
    federate_of(lp)->regulation = MODE_OFF;
    return HLA_OK;
}

/* Unless it is ahead of the federation, the federate gets no message early from this call on, although the callback is
 * still to come: so federates that start together need no barrier. */
hla_status hla_enable_time_constrained(fw_lp *lp)
{
    WATCH(hla_enable_time_constrained);
    TRY(check_joined(lp));
    struct federate *federate = federate_of(lp);
    if (federate->constraint == MODE_ON)
        return REFUSE(lp, HLA_TIME_CONSTRAINED_ALREADY_ENABLED, "the federate is constrained already");
    TRY(check_constraint_settled(lp));
    TRY(advance_check_idle(lp));
    federate->constraint = MODE_PENDING;
    if (federate->time.integer <= lp->now.integer)
        routes_set_timed(lp, true);
    return HLA_OK;
}

hla_status hla_disable_time_constrained(fw_lp *lp)
{
    WATCH(hla_disable_time_constrained);
    TRY(check_joined(lp));
    if (federate_of(lp)->constraint != MODE_ON)
        return REFUSE(lp, HLA_TIME_CONSTRAINED_IS_NOT_ENABLED, "the federate is not constrained");
    federate_of(lp)->constraint = MODE_OFF;
    routes_set_timed(lp, false);
    delivery_turn_to_receive_order(lp);
    return HLA_OK;
}

/* The least time, from the federate's own on, at which its lookahead keeps it out of the federation's past. */
static fw_time first_regulating_time(const fw_lp *lp)
{
    const struct federate *federate = federate_of(lp);
    fw_time open = earliest_open_time(lp), time = federate->time;
    if (time_add(lp, time, federate->lookahead).integer < open.integer)
        time = time_max(time, time_subtract(lp, open, federate->lookahead));
    while (time_add(lp, time, federate->lookahead).integer < open.integer) /* by rounding */
        time = time_next(lp, time);
    return time;
}

/* A callback on the way may change anything, by resigning and joining again: so the time is worked out after each. */
static void confirm_regulation(fw_lp *lp)
{
    struct federate *federate = federate_of(lp);
    fw_time time;
    while ((time = first_regulating_time(lp)).integer > federate->time.integer && delivery_give_one_until(lp, time))
        if (federate->regulation != MODE_PENDING)
            return;
    federate->time = time;
    federate->closed = false;
    federate->regulation = MODE_ON;
    CALL_BACK(lp, time_regulation_enabled, time);
}

__attribute__((noinline)) void time_modes_confirm(fw_lp *lp)
{
    struct federate *federate = federate_of(lp);
    if (federate->regulation == MODE_PENDING)
        confirm_regulation(lp);
    if (federate->constraint != MODE_PENDING || federate->time.integer > lp->now.integer)
        return;
    federate->constraint = MODE_ON;
    if (!federate->timed)
        routes_set_timed(lp, true);
    CALL_BACK(lp, time_constrained_enabled, federate->time);
}

static hla_status set_asynchronous(fw_lp *lp, bool on, hla_status already)
{
    TRY(check_joined(lp));
    if (federate_of(lp)->asynchronous == on)
        return REFUSE(lp, already, "asynchronous delivery is %s already", on ? "on" : "off");
    federate_of(lp)->asynchronous = on;
    return HLA_OK;
}

hla_status hla_enable_asynchronous_delivery(fw_lp *lp)
{
    WATCH(hla_enable_asynchronous_delivery);
    return set_asynchronous(lp, true, HLA_ASYNCHRONOUS_DELIVERY_ALREADY_ENABLED);
}

hla_status hla_disable_asynchronous_delivery(fw_lp *lp)
{
    WATCH(hla_disable_asynchronous_delivery);
    return set_asynchronous(lp, false, HLA_ASYNCHRONOUS_DELIVERY_ALREADY_DISABLED);
}

hla_status hla_query_logical_time(fw_lp *lp, fw_time *time)
{
    WATCH(hla_query_logical_time, time);
    TRY(check_joined(lp));
    *time = federate_of(lp)->time;
    return HLA_OK;
}

/* What other federates have promised depends on how far their ranks have run, so only the present can be relied on. */
hla_status hla_query_galt(fw_lp *lp, fw_time *time)
{
    WATCH(hla_query_galt, time);
    TRY(check_joined(lp));
    *time = earliest_open_time(lp);
    return HLA_OK;
}

hla_status hla_query_lits(fw_lp *lp, fw_time *time)
{
    WATCH(hla_query_lits, time);
    TRY(hla_query_galt(lp, time));
    *time = delivery_first_timestamp(federate_of(lp), *time);
    return HLA_OK;
}

hla_status hla_query_lookahead(fw_lp *lp, fw_time *lookahead)
{
    WATCH(hla_query_lookahead, lookahead);
    TRY(check_regulating(lp));
    *lookahead = federate_of(lp)->lookahead;
    return HLA_OK;
}

hla_status hla_modify_lookahead(fw_lp *lp, fw_time lookahead)
{
    WATCH(hla_modify_lookahead, lookahead);
    TRY(check_regulating(lp));
    TRY(advance_check_idle(lp));
    TRY(check_lookahead(lp, &lookahead));
    struct federate *federate = federate_of(lp);
    federate->wanted_lookahead = lookahead;
    federate->lookahead = time_max(federate->lookahead, lookahead);
    return HLA_OK;
}
