#include "engine/placement/graph.h"

#include "engine/setup.h"

#include <math.h>

/* Only the rank that divides the graph keeps it. */
void fw_setup_link(fw_setup *setup, fw_id from, fw_id to, double weight)
{
    if (MAX(from, to) >= setup->lp_count)
        fw_setup_fail(setup, "fw_setup_link was given LP %u, which has not been added", MAX(from, to));
    else if (!(weight >= 0 && isfinite(weight)))
        fw_setup_fail(setup, "the link from LP %u to LP %u has the weight %g, which is negative or not finite", from,
                      to, weight);
    else if (fw_setup_wants_links(setup) && setup->links)
        g_array_append_vals(setup->links, &(struct link){from, to, weight}, 1);
}

bool fw_setup_wants_links(const fw_setup *setup)
{
    return setup->settings->placement == FW_PLACE_BY_GRAPH && !setup->settings->graph_file &&
           setup->transport->rank == 0;
}

static GBytes *divide_here(fw_setup *setup)
{
    const char *path = setup->settings->graph_file;
    if (path)
        graph_read(setup, path, setup->links);
    if (setup->links->len == 0)
        fw_setup_fail(
            setup, "%s has no links to place the LPs by; record some with --record-graph, and give them with --graph",
            path ? path : "the model");
    if (setup->error || setup->transport->ranks == 1)
        return NULL;
    uint32_t *parts = g_new(uint32_t, setup->lp_count);
    g_autofree char *cause = partition(setup->links, (fw_id)setup->lp_count, (uint32_t)setup->transport->ranks, parts);
    if (cause)
        fw_setup_fail(setup, "cannot place the LPs by a graph: %s", cause);
    return g_bytes_new_take(parts, setup->lp_count * sizeof *parts);
}

const uint32_t *graph_divide(fw_setup *setup)
{
    struct transport *transport = setup->transport;
    g_autoptr(GBytes) own = transport->rank == 0 && !setup->error ? divide_here(setup) : NULL;
    g_clear_pointer(&setup->links, g_array_unref);
    if (!setup_agree(setup) || transport->ranks == 1)
        return NULL;
    GBytes *parts = transport->broadcast(transport, 0, own);
    fw_setup_keep(setup, parts, (void (*)(void *))g_bytes_unref);
    return g_bytes_get_data(parts, NULL);
}
