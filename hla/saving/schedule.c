/* The saves and the restore that the set-up asks for. */
#include "hla/clock.h"
#include "hla/saving/saving.h"

void schedule_check_set(const struct federate_set *set)
{
    const hla_federate_type *type = &set->type;
    if (set->federation->schedule->len && keeps_own_state(type) &&
        !(type->initiate_federate_save && type->initiate_federate_restore))
        fw_setup_fail(set->federation->setup,
                      "'%s' cannot be saved or restored: a federate that is pinned or has a main loop needs the "
                      "callbacks initiate_federate_save and initiate_federate_restore",
                      set->name);
}

static void schedule(hla_federation *federation, struct appointment appointment)
{
    if (!federation)
        return;
    fw_lp clock = {.time_type = layer_time_type(federation->setup)};
    if (!appointment.label || !time_is_valid(&clock, &appointment.at) || !time_is_valid(&clock, &appointment.every)) {
        fw_setup_fail(federation->setup, "a scheduled save or restore needs a label, and times that are not negative");
        return;
    }
    appointment.label = g_string_chunk_insert_const(federation->texts, appointment.label);
    g_array_append_val(federation->schedule, appointment);
    for (guint i = 0; federation->schedule->len == 1 && i < federation->sets->len; i++)
        schedule_check_set(federation->sets->pdata[i]);
}

void hla_schedule_federation_save(hla_federation *federation, const char *label, fw_time at, fw_time every)
{
    schedule(federation, (struct appointment){OPERATION_SAVE, label, at, every});
}

void hla_schedule_federation_restore(hla_federation *federation, const char *label, fw_time at)
{
    schedule(federation, (struct appointment){OPERATION_RESTORE, label, at});
}

static fw_time occasion(const fw_lp *lp, const struct appointment *appointment, int64_t repeats)
{
    int64_t span;
    if (lp->time_type == FW_FLOAT64)
        return repeats ? fw_real(appointment->at.real + (double)repeats * appointment->every.real) : appointment->at;
    return __builtin_mul_overflow(repeats, appointment->every.integer, &span)
               ? final_time(lp)
               : time_add(lp, appointment->at, fw_integer(span));
}

/* How many of its occasions are before `time`. */
static int64_t occasions_before(const fw_lp *lp, const struct appointment *appointment, int64_t time)
{
    int64_t least = 0, most = appointment->every.integer ? INT64_MAX : 1;
    while (least < most) {
        int64_t middle = least + (most - least) / 2;
        if (occasion(lp, appointment, middle).integer < time)
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}

static int64_t occasions_kept(const fw_lp *lp, const struct appointment *appointment, guint index)
{
    const struct cursor *cursor = &progress_of(lp)->scheduled;
    if (appointment->operation == OPERATION_RESTORE)
        return progress_of(lp)->has_restored_as_scheduled;
    return occasions_before(lp, appointment, cursor->time.integer + (index < cursor->index));
}

const struct appointment *schedule_missed(const fw_lp *lp)
{
    const GArray *schedule = federation_of(lp)->schedule;
    for (guint i = 0; i < schedule->len; i++) {
        const struct appointment *each = &g_array_index(schedule, struct appointment, i);
        if (!each->every.integer && !occasions_kept(lp, each, i))
            return each;
    }
    return NULL;
}

/* Of the occasions that a postponement has let pass, only the last counts. */
const struct appointment *schedule_next(const fw_lp *lp, struct cursor *place)
{
    const GArray *schedule = federation_of(lp)->schedule;
    const struct appointment *first = NULL;
    place->time = final_time(lp);
    for (guint i = 0; i < schedule->len; i++) {
        const struct appointment *each = &g_array_index(schedule, struct appointment, i);
        if (each->operation == OPERATION_SAVE && progress_of(lp)->is_postponed)
            continue;
        int64_t kept = occasions_kept(lp, each, i);
        int64_t passed = occasions_before(lp, each, lp->now.integer + 1);
        fw_time time = occasion(lp, each, MAX(kept, passed - 1));
        if ((each->every.integer || !kept) && time.integer < place->time.integer) {
            first = each;
            *place = (struct cursor){time, i};
        }
    }
    return first;
}
