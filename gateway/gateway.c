/* The event loop, and the gateway's place in a run. */
#include "gateway/session.h"

#include <event2/event.h>
#include <event2/listener.h>
#include <openssl/ssl.h>

/* Timeouts are noticed at a sweep, which also ends any sleep. */
static const struct timeval between_sweeps = {.tv_usec = 100000};
static const double seconds_to_take_leave = 5;

void gateway_note_time(fw_gateway *gateway)
{
    gateway->now = (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

/* ---- Waiting ---- */

static void on_sweep(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    fw_gateway *gateway = context;
    gateway_note_time(gateway);
    links_sweep(gateway);
    sessions_sweep(gateway);
    evconnlistener_enable(gateway->listener);
}

static void on_alarm(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
}

static void settle(fw_gateway *gateway)
{
    links_write(gateway);
    seating_review(gateway);
    links_write(gateway);
}

static size_t wait_for_calls(void *context, double seconds, const uint32_t **seats)
{
    fw_gateway *gateway = context;
    bool had_slow_reader = seating_has_slow_reader(gateway);
    settle(gateway);
    bool sleeps = seconds > 0 && !gateway->ready->len && had_slow_reader == seating_has_slow_reader(gateway);
    if (sleeps && seconds * G_USEC_PER_SEC < (double)between_sweeps.tv_usec)
        event_add(gateway->alarm, &(struct timeval){.tv_usec = (long)(seconds * G_USEC_PER_SEC)});
    event_base_loop(gateway->base, sleeps ? EVLOOP_ONCE : EVLOOP_ONCE | EVLOOP_NONBLOCK);
    settle(gateway);
    *seats = (const uint32_t *)gateway->ready->data;
    return gateway->ready->len;
}

/* ---- In a run ---- */

static bool keeps_present(void *gateway)
{
    return seating_has_slow_reader(gateway);
}

static void add_seats(fw_gateway *gateway, hla_federation *federation)
{
    g_auto(GStrv) names = g_strsplit(gateway->options.wait_for ? gateway->options.wait_for : "", ",", -1);
    for (char **name = names; *name; name++)
        hla_await_outside_federate(federation, g_strstrip(*name));
    hla_add_seats(
        federation, &gateway_federate_type, gateway->options.seats, &gateway,
        &(hla_server){gateway, wait_for_calls, seating_make_calls, keeps_present, gateway->options.settling_time});
}

static void extend_federation(fw_setup *setup, void *gateway)
{
    add_seats(gateway, hla_find_federation(setup));
}

static void extend_vacancy(fw_setup *setup, void *gateway)
{
    add_seats(gateway, hla_create_vacancy(setup));
}

void fw_gateway_attach(fw_gateway *gateway, fw_settings *settings)
{
    gateway->warn = settings->warn;
    gateway->warn_context = settings->context;
    settings->extend = extend_federation;
    settings->extension = gateway;
}

static void set_up_nothing(fw_setup *setup G_GNUC_UNUSED, const void *options G_GNUC_UNUSED)
{
}

fw_report *fw_gateway_serve(fw_gateway *gateway, const fw_settings *settings)
{
    static const fw_model model = {.abi_version = FW_ABI_VERSION, .name = "serve", .setup = set_up_nothing};
    fw_settings extended = *settings;
    fw_gateway_attach(gateway, &extended);
    extended.extend = extend_vacancy;
    return fw_run(&model, NULL, &extended, MPI_COMM_NULL);
}

/* ---- Opening and closing ---- */

fw_gateway *fw_gateway_open(const fw_gateway_options *options, bool listens, char **error)
{
    fw_gateway *gateway = g_new(fw_gateway, 1);
    *gateway = (fw_gateway){*options, .sessions = g_hash_table_new(g_int64_hash, g_int64_equal),
                            .seats = g_new0(struct session *, options->seats),
                            .ready = g_array_new(false, false, sizeof(uint32_t)),
                            .kept = g_ptr_array_new_with_free_func(g_free)};
    if (!listens)
        return gateway;
    gateway->base = event_base_new();
    if ((*error = gateway->base ? access_open(gateway) : g_strdup("cannot make an event loop"))) {
        fw_gateway_close(gateway);
        return NULL;
    }
    gateway->alarm = event_new(gateway->base, -1, 0, on_alarm, NULL);
    gateway->sweep = event_new(gateway->base, -1, EV_PERSIST, on_sweep, gateway);
    event_add(gateway->sweep, &between_sweeps);
    return gateway;
}

const char *fw_gateway_address(const fw_gateway *gateway)
{
    return gateway->address;
}

/* A client whose session vanishes may abort, so those that are there are answered for a while. */
static void take_leave(fw_gateway *gateway)
{
    gateway->has_ended = true;
    gateway->warn = NULL;
    for (int64_t seat = 0; seat < gateway->options.seats; seat++)
        if (gateway->seats[seat] && gateway->has_finished)
            seating_leave(gateway->seats[seat]);
        else if (gateway->seats[seat])
            callbacks_tell_of_loss(gateway->seats[seat], "the run has been stopped");
    gateway_note_time(gateway);
    settle(gateway);
    const uint32_t *seats;
    for (double end = gateway->now + seconds_to_take_leave; gateway->links.length && gateway->now < end;)
        wait_for_calls(gateway, end - gateway->now, &seats);
}

void fw_gateway_close(fw_gateway *gateway)
{
    if (!gateway)
        return;
    if (gateway->listener) {
        take_leave(gateway);
        while (gateway->links.length)
            link_free(g_queue_peek_head(&gateway->links));
        g_list_free_full(g_hash_table_get_values(gateway->sessions), (GDestroyNotify)session_free);
        evconnlistener_free(gateway->listener);
        event_free(gateway->alarm);
        event_free(gateway->sweep);
    }
    if (gateway->base)
        event_base_free(gateway->base);
    SSL_CTX_free(gateway->tls);
    g_hash_table_destroy(gateway->sessions);
    g_array_unref(gateway->ready);
    g_ptr_array_unref(gateway->kept);
    g_free(gateway->seats);
    g_free(gateway->address);
    g_free(gateway);
}
