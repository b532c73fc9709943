/* A router's ports are those to its terminals, one for each router of its group (its own is unused), and the global
 * ones. A group's global link number n leads to the group n + 1 further on. */
#include "port.h"

/* Adaptive routing makes a detour only if that seems better by more than this many packets times hops. */
enum { DETOUR_THRESHOLD = 8 };

static uint32_t port_count(const struct network *network)
{
    return network->terminals + network->routers + network->global_links;
}

static void start(fw_lp *lp)
{
    const struct network *network = lp->parameters;
    uint32_t terminals = network->terminals, routers = network->routers, links = network->global_links;
    uint32_t group = lp->id / routers, place = lp->id % routers;
    struct port *port = lp->state;
    for (uint32_t i = 0; i < terminals; i++)
        *port++ = (struct port){.link = TERMINAL_LINK, .peer = network->all_routers + lp->id * terminals + i};
    for (uint32_t i = 0; i < routers; i++)
        *port++ = (struct port){.link = LOCAL_LINK, .peer = group * routers + i, .peer_port = terminals + place};
    for (uint32_t link = place * links; link < (place + 1) * links; link++) {
        uint32_t far_group = (group + link + 1) % network->groups, far_link = network->groups - 2 - link;
        *port++ = (struct port){.link = GLOBAL_LINK,
                                .peer = far_group * routers + far_link / links,
                                .peer_port = terminals + routers + far_link % links};
    }
}

static uint32_t port_to_group(const fw_lp *lp, uint32_t group)
{
    const struct network *network = lp->parameters;
    uint32_t terminals = network->terminals, routers = network->routers, links = network->global_links;
    uint32_t link = (group + network->groups - 1 - lp->id / routers) % network->groups;
    return terminals + (link / links == lp->id % routers ? routers + link % links : link / links);
}

/* At a packet's first router. Valiant's routing goes by way of any third group. UGAL does so if this router's own
 * queues suggest it, counting a detour as twice as long. */
static uint32_t choose_waypoint(fw_lp *lp, uint32_t own, uint32_t goal)
{
    const struct network *network = lp->parameters;
    if (network->routing == MINIMAL || goal == own || network->groups < 3)
        return goal;
    uint32_t third = (uint32_t)fw_random_integer(lp, 0, network->groups - 3);
    third += third >= (own < goal ? own : goal);
    third += third >= (own < goal ? goal : own);
    uint32_t direct = port_of(lp, port_to_group(lp, goal))->backlog;
    uint32_t detour = port_of(lp, port_to_group(lp, third))->backlog;
    return network->routing == VALIANT || direct > 2 * detour + DETOUR_THRESHOLD ? third : goal;
}

static void forward(fw_lp *lp, struct packet packet)
{
    const struct network *network = lp->parameters;
    uint32_t terminals = network->terminals, routers = network->routers;
    uint32_t last_router = packet.destination / terminals, own = lp->id / routers, goal = last_router / routers;
    if (packet.hops++ == 0)
        packet.waypoint = choose_waypoint(lp, own, goal);
    if (packet.waypoint == own)
        packet.waypoint = goal;
    if (packet.waypoint != own)
        port_send(lp, port_to_group(lp, packet.waypoint), &packet);
    else if (last_router != lp->id)
        port_send(lp, terminals + last_router % routers, &packet);
    else
        port_send(lp, packet.destination % terminals, &packet);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    if (arrival->kind == PACKET)
        forward(lp, *(const struct packet *)arrival->data);
    else
        port_event(lp, arrival);
}

static void finish(fw_lp *lp)
{
    static const char *const names[] = {"terminal_link_use", "local_link_use", "global_link_use"};
    for (const struct port *port = lp->state; port < port_of(lp, port_count(lp->parameters)); port++)
        if (port->peer != lp->id)
            fw_result_histogram(lp, names[port->link], port_use(lp, port));
}

fw_lp_type router_type(const struct network *network)
{
    return (fw_lp_type){"router", port_count(network) * sizeof(struct port), start, event, finish};
}
