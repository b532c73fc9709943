/* The LP that carries an outside federate, and what the run waits for. */
#include "engine/outside/layer.h"
#include "hla/advance.h"
#include "hla/clock.h"
#include "hla/outside/outside.h"

enum { EVENT_CALLS = UINT16_MAX };

#define SEATS_NAME "HLAfederate"

/* ---- Events ---- */

static void stop_awaiting(struct outside_federates *outside, struct seat *seat)
{
    if (seat->called_when && seat->name)
        g_hash_table_remove(outside->awaited, seat->name);
    seat->called_when = 0;
}

static void note_state(fw_lp *lp, struct outside_federates *outside)
{
    const struct federate *federate = federate_of(lp);
    struct seat *seat = &outside->seats[lp->index];
    outside->joined_count += (uint32_t)(federate->joined - seat->is_joined);
    seat->is_joined = federate->joined;
    seat->time = federate->constraint || federate->regulation ? promised_time(federate).integer : INT64_MAX;
    if (!seat->is_joined)
        stop_awaiting(outside, seat);
}

/* An unconstrained federate has no cause to wait for the present, which its request should not move either. */
static void make_calls(fw_lp *lp, struct outside_federates *outside)
{
    const struct federate *federate = federate_of(lp);
    struct seat *seat = &outside->seats[lp->index];
    outside->server.make_calls(lp);
    if (federate->joined && seat->name && g_hash_table_size(outside->awaited) &&
        g_hash_table_contains(outside->awaited, seat->name))
        seat->called_when = g_get_monotonic_time();
    if (federate->request)
        stop_awaiting(outside, seat);
    if (federate->may_call && advance_wants_release(lp))
        advance_wake(lp, true);
    advance_settle(lp);
}

/* A save or a restore takes no time, however long the federates take to answer. */
static void take_event(fw_lp *lp, const fw_event *event)
{
    hla_federation *federation = federation_of(lp);
    if (event->kind == EVENT_CALLS)
        make_calls(lp, federation->outside);
    else
        federation->outside->event(lp, event);
    if (event->kind == EVENT_SAVING)
        outside_match_save(lp);
    note_state(lp, federation->outside);
    if (federation->progress.has_begun)
        layer_keep_present(lp);
}

bool hla_is_joined(const fw_lp *lp)
{
    return federate_of(lp)->joined;
}

bool hla_find_seat(const fw_lp *lp, hla_federate federate, uint32_t *seat)
{
    *seat = federate - federate_handle(lp->id - lp->index);
    return outside_is_seat(federation_of(lp), federate);
}

void hla_keep_present(fw_lp *lp)
{
    layer_keep_present(lp);
}

/* ---- The door ---- */

static size_t wait_for_calls(void *context, double seconds, const uint32_t **seats)
{
    const hla_server *server = &((struct outside_federates *)context)->server;
    return server->wait(server->context, seconds, seats);
}

static gboolean has_fallen_silent(void *name, void *value G_GNUC_UNUSED, void *context)
{
    struct outside_federates *outside = context;
    hla_federate federate = outside_handle(outside->federation, name);
    int64_t since = federate ? outside->seats[federate - federate_handle(outside->set->first)].called_when : 0;
    return since && (double)(g_get_monotonic_time() - since) > outside->server.settling_seconds * G_USEC_PER_SEC;
}

static bool keeps_present(void *context)
{
    struct outside_federates *outside = context;
    g_hash_table_foreach_remove(outside->awaited, has_fallen_silent, outside);
    return g_hash_table_size(outside->awaited) || outside->federation->progress.has_begun ||
           outside->server.keeps_present(outside->server.context);
}

/* A federate that lags may have messages to come, and one that regulates may have some to send. */
static bool keeps_running(void *context, fw_time end)
{
    const struct outside_federates *outside = context;
    if (outside->is_vacancy || end.integer == INT64_MAX)
        return outside->is_vacancy || outside->joined_count;
    uint32_t left = outside->joined_count;
    for (const struct seat *seat = outside->seats; left; left -= seat++->is_joined)
        if (seat->is_joined && seat->time < end.integer)
            return true;
    return false;
}

/* ---- Setting up ---- */

static void free_outside(void *pointer)
{
    struct outside_federates *outside = pointer;
    for (uint32_t i = 0; outside->set && i < outside->set->count; i++)
        g_free(outside->seats[i].name);
    g_free(outside->seats);
    g_hash_table_destroy(outside->handles);
    g_hash_table_destroy(outside->awaited);
    g_free(outside);
}

struct outside_federates *outside_of(hla_federation *federation)
{
    if (!federation->outside) {
        federation->outside = g_new(struct outside_federates, 1);
        *federation->outside =
            (struct outside_federates){federation, .handles = g_hash_table_new(g_str_hash, g_str_equal),
                                       .awaited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
        fw_setup_keep(federation->setup, federation->outside, free_outside);
    }
    return federation->outside;
}

void hla_await_outside_federate(hla_federation *federation, const char *name)
{
    if (federation && !layer_will_be_extended(federation->setup))
        fw_setup_fail(federation->setup, "the run waits for the outside federate '%s', so it needs --listen", name);
    else if (federation && !*name)
        fw_setup_fail(federation->setup, "an outside federate to wait for needs a name");
    else if (federation)
        g_hash_table_add(outside_of(federation)->awaited, g_strdup(name));
}

hla_federation *hla_find_federation(fw_setup *setup)
{
    const struct federate_set *set = fw_setup_has_failed(setup) ? NULL : layer_first_context(setup);
    if (!set)
        fw_setup_fail(setup, "the run has no federates, so no outside federate could join it");
    return set ? set->federation : NULL;
}

hla_federation *hla_create_vacancy(fw_setup *setup)
{
    hla_federation *federation = hla_create_federation(setup, "", NULL, 0);
    if (federation) {
        federation->exists = false;
        outside_of(federation)->is_vacancy = true;
    }
    return federation;
}

static void check_awaited(void *name, void *value G_GNUC_UNUSED, void *context)
{
    const hla_federation *federation = context;
    g_autofree char *stem = g_strndup(name, strcspn(name, "["));
    if (g_hash_table_contains(federation->sets_by_name, stem))
        fw_setup_fail(federation->setup, "cannot wait for '%s', which is the name of the run's own", (char *)name);
}

void hla_add_seats(hla_federation *federation, const hla_federate_type *type, int64_t count, const void *parameters,
                   const hla_server *server)
{
    if (!federation)
        return;
    hla_federate_type pinned = *type;
    pinned.pinned = true;
    pinned.time_type = layer_time_type(federation->setup);
    hla_add_federates(federation, &pinned, SEATS_NAME, count, parameters);
    struct federate_set *set = g_hash_table_lookup(federation->sets_by_name, SEATS_NAME);
    if (fw_setup_has_failed(federation->setup) || !set)
        return;

    struct outside_federates *outside = outside_of(federation);
    outside->set = set;
    outside->server = *server;
    outside->seats = g_new0(struct seat, set->count);
    outside->event = set->unsaved.event;
    set->unsaved.event = take_event;
    g_hash_table_foreach(outside->awaited, check_awaited, federation);
    layer_open_door(federation->setup,
                    &(struct door){outside, EVENT_CALLS, wait_for_calls, keeps_present, keeps_running});
}
