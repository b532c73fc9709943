#include "engine/transport.h"

#include <time.h>

struct solo {
    struct transport transport;
    struct ballot ballot;
};

static const void *receive(struct transport *transport G_GNUC_UNUSED, size_t *size)
{
    *size = 0;
    return NULL;
}

static void vote(struct transport *transport, const struct ballot *ballot)
{
    ((struct solo *)transport)->ballot = *ballot;
}

static bool tally(struct transport *transport, struct ballot *total)
{
    *total = ((struct solo *)transport)->ballot;
    return true;
}

static GBytes *broadcast(struct transport *transport G_GNUC_UNUSED, int from G_GNUC_UNUSED, GBytes *bytes)
{
    return g_bytes_ref(bytes);
}

static uint64_t reduce(struct transport *transport G_GNUC_UNUSED, enum reduction reduction G_GNUC_UNUSED,
                       uint64_t value)
{
    return value;
}

static void idle(struct transport *transport G_GNUC_UNUSED, unsigned times G_GNUC_UNUSED)
{
}

double transport_wall_seconds(struct transport *transport G_GNUC_UNUSED)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void transport_wall_sleep(struct transport *transport G_GNUC_UNUSED, double seconds)
{
    g_usleep((gulong)(seconds * G_USEC_PER_SEC) + 1);
}

static void destroy(struct transport *transport)
{
    g_free(transport);
}

struct transport *transport_solo_new(void)
{
    struct solo *solo = g_new0(struct solo, 1);
    solo->transport = (struct transport){.ranks = 1,
                                         .ranks_on_node = 1,
                                         .radix = USUAL_RADIX,
                                         .stripe_bytes = USUAL_STRIPE_BYTES,
                                         .receive = receive,
                                         .vote = vote,
                                         .tally = tally,
                                         .broadcast = broadcast,
                                         .reduce = reduce,
                                         .idle = idle,
                                         .seconds = transport_wall_seconds,
                                         .sleep = transport_wall_sleep,
                                         .destroy = destroy};
    return &solo->transport;
}
