/* The keeper begins what is due, and counts the reports. */
#include "hla/clock.h"
#include "hla/outside/outside.h"
#include "hla/saving/saving.h"

enum { AWAITED, BYTES }; /* the columns of SAVING_TALLY */

/* A federate that answers at all does so within a few depths, since nothing else can reach it. */
enum { MOST_TICKS = 200 };

void keeper_tell(fw_lp *lp, enum notice_verb verb, uint64_t number, uint64_t detail)
{
    notice_send(lp, federation_of(lp)->keeper->first, (struct notice){verb, number, detail}, HLA_NO_TAG);
}

/* ---- Beginning ---- */

static fw_time next_save_time(const fw_lp *lp)
{
    const struct progress *progress = progress_of(lp);
    return progress->next_label && (progress->next_is_timed || !progress->is_postponed) ? progress->next_time
                                                                                        : final_time(lp);
}

static void set_alarm(fw_lp *lp)
{
    struct cursor place;
    schedule_next(lp, &place);
    int64_t due = progress_of(lp)->operation ? 0 : MIN(place.time.integer, next_save_time(lp).integer);
    due = MAX(due, lp->now.integer);
    if (due == final_time(lp).integer || progress_of(lp)->has_begun || books_find(lp, ROW_SAVING, due, SAVING_ALARM))
        return;
    books_edit(lp, ROW_SAVING, due, SAVING_ALARM);
    layer_timer(lp, fw_integer(due), MOMENT_LAST, EVENT_SAVING);
}

void saving_start(fw_lp *lp)
{
    const GArray *schedule = federation_of(lp)->schedule;
    if (!schedule->len || !is_keeper(lp))
        return;
    for (guint i = 0; i < schedule->len; i++)
        if (g_array_index(schedule, struct appointment, i).every.integer && !layer_has_end(lp))
            fw_fail(lp, "a scheduled save that repeats needs a run with an end time");
    set_alarm(lp);
}

static void begin_what_is_due(fw_lp *lp)
{
    struct progress progress = *progress_of(lp);
    progress.number++;
    struct progress otherwise = progress;
    struct cursor place;
    const struct appointment *appointment = schedule_next(lp, &place);
    if (progress.operation) {
        otherwise.operation = OPERATION_NONE;
        otherwise.next_label = progress.label;
        otherwise.next_time = lp->now;
        otherwise.next_is_timed = false;
    } else if (next_save_time(lp).integer <= lp->now.integer) {
        progress.operation = OPERATION_SAVE;
        progress.label = g_steal_pointer(&progress.next_label);
        progress.is_timed = progress.next_is_timed;
    } else if (place.time.integer <= lp->now.integer) {
        progress.operation = appointment->operation;
        progress.label = appointment->label;
        progress.requester = 0;
        progress.is_timed = false;
        progress.scheduled = (struct cursor){place.time, place.index + 1};
        progress.has_restored_as_scheduled |= appointment->operation == OPERATION_RESTORE;
    }
    progress.has_begun = true;
    progress.is_postponed = false;
    otherwise.is_postponed = true;
    if (progress.operation == OPERATION_SAVE)
        save_begin(lp, progress, otherwise);
    else if (progress.operation == OPERATION_RESTORE)
        restore_begin(lp, progress);
}

/* ---- Counting ---- */

static void move_on(fw_lp *lp)
{
    struct progress progress = *progress_of(lp);
    uint64_t bytes = books_read(lp, ROW_SAVING, 0, SAVING_TALLY, BYTES);
    books_remove(lp, ROW_SAVING, 0, SAVING_TALLY);
    if (!progress.has_begun) {
        progress.is_postponed = false;
        progress_set(lp, &progress);
    } else if (progress.operation == OPERATION_SAVE) {
        save_complete(lp, bytes);
    } else {
        restore_complete(lp);
    }
}

void keeper_expect(fw_lp *lp, uint64_t reports)
{
    struct row *tally = books_edit(lp, ROW_SAVING, 0, SAVING_TALLY);
    tally->words[AWAITED] = reports;
    tally->words[BYTES] = 0;
    if (!reports)
        move_on(lp);
    else if (progress_of(lp)->has_begun)
        keeper_tell(lp, NOTICE_TICK, progress_of(lp)->number, 0);
}

static void count(fw_lp *lp, uint64_t bytes)
{
    struct row *tally = books_edit(lp, ROW_SAVING, 0, SAVING_TALLY);
    tally->words[BYTES] += bytes;
    if (--tally->words[AWAITED] == 0)
        move_on(lp);
}

const char *keeper_blame(const fw_lp *lp, hla_federate federate, const char *what)
{
    GString *text = g_string_assign(federation_of(lp)->cause, "the federate ");
    federation_write_name(text, federation_set_with(federation_of(lp), federate), federate - 1);
    return g_string_append(g_string_append_c(text, ' '), what)->str;
}

uint64_t keeper_find_silent(fw_lp *lp, const void *details, GByteArray *answer)
{
    (void)details;
    if (phase_of(lp) != PHASE_IDLE && phase_of(lp) != PHASE_HAS_SAVED && phase_of(lp) != PHASE_HAS_RESTORED)
        g_byte_array_append(answer, (const guint8 *)&(hla_federate){federate_handle(lp->id)}, sizeof(hla_federate));
    return 0;
}

static void tick(fw_lp *lp, const struct notice *notice)
{
    if (notice->detail == 0 && progress_of(lp)->operation == OPERATION_RESTORE) /* see restore_begin */
        keeper_tell(lp, NOTICE_REPORT, notice->number, 0);
    if (notice->detail < MOST_TICKS) {
        keeper_tell(lp, NOTICE_TICK, notice->number, notice->detail + 1);
        return;
    }
    struct survey silent = everywhere_ask(lp, ASK_WHO_IS_SILENT, NULL, 0);
    if (!silent.size) { /* the last report is under way */
        keeper_tell(lp, NOTICE_TICK, notice->number, 1);
        return;
    }
    hla_federate first;
    memcpy(&first, silent.answers, sizeof first);
    if (outside_is_seat(federation_of(lp), first)) /* seats come last, and keep the present until they answer */
        return;
    const char *cause = keeper_blame(lp, first, "was told to, and has not said whether it is complete");
    outcome_give_up(lp, HLA_RTI_DETECTED_FAILURE_DURING_SAVE, HLA_RTI_DETECTED_FAILURE_DURING_RESTORE, cause);
}

void saving_accept(fw_lp *lp, const fw_event *event)
{
    const struct notice *notice = event->data;
    if (event->size && notice->verb > NOTICE_TICK) {
        member_take(lp, notice);
        return;
    }
    if (!event->size) {
        if (layer_has_reached(lp, lp->now, MOMENT_LAST))
            books_remove(lp, ROW_SAVING, lp->now.integer, SAVING_ALARM);
        if (!progress_of(lp)->has_begun)
            begin_what_is_due(lp);
    } else if (notice->verb == NOTICE_REPORT && notice->number == progress_of(lp)->number) {
        count(lp, notice->detail);
    } else if (notice->verb == NOTICE_TICK && notice->number == progress_of(lp)->number) {
        tick(lp, notice);
    }
    set_alarm(lp);
}
