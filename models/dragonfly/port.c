#include "port.h"

#include <math.h>

struct waiting {
    struct waiting *next;
    struct packet packet;
};

struct notice {
    uint16_t port, channel;
};

void port_return_credit(fw_lp *lp, const struct packet *packet)
{
    const struct network *network = lp->parameters;
    const struct port *port = port_of(lp, packet->port);
    struct notice notice = {port->peer_port, packet->channel};
    double delay = (double)packet->bytes / network->bandwidth + network->latency[port->link];
    fw_send(lp, port->peer, fw_after(lp, delay), CREDIT, &notice, sizeof notice);
}

/* Sends as much of `rest` as a packet holds. */
static void transmit(fw_lp *lp, struct port *port, struct packet *rest)
{
    const struct network *network = lp->parameters;
    struct packet packet = *rest;
    if (packet.bytes > (uint64_t)network->packet_bytes)
        packet.bytes = network->packet_bytes;
    rest->bytes -= packet.bytes;
    port->backlog += rest->bytes > 0;
    if (lp->id < network->all_routers)
        port_return_credit(lp, &packet);

    double duration = (double)packet.bytes / network->bandwidth;
    port->free_at = lp->now.real + duration;
    port->busy_time += duration;
    packet.port = port->peer_port;
    packet.channel = packet.global_hops;
    packet.global_hops += port->link == GLOBAL_LINK;
    port->unpaid[packet.channel]++;
    port->turn = (packet.channel + 1) % CHANNELS;
    double delay = network->latency[port->link] + (port->peer < network->all_routers ? network->router_delay : 0);
    fw_send(lp, port->peer, fw_after(lp, delay), PACKET, &packet, sizeof packet);
}

/* The channels take turns. Returns -1 if none has both a packet and a credit. */
static int ready_channel(const struct network *network, const struct port *port)
{
    for (int i = 0; i < CHANNELS; i++) {
        int channel = (port->turn + i) % CHANNELS;
        if (port->last[channel] && port->unpaid[channel] < network->buffer)
            return channel;
    }
    return -1;
}

static void serve(fw_lp *lp, uint32_t number)
{
    struct port *port = port_of(lp, number);
    for (int channel; !port->will_wake && (channel = ready_channel(lp->parameters, port)) >= 0;) {
        if (port->free_at > lp->now.real) {
            port->will_wake = true;
            fw_send(lp, lp->id, fw_real(port->free_at), PORT_FREE, &(struct notice){number}, sizeof(struct notice));
            return;
        }
        struct waiting *last = port->last[channel], *first = last->next;
        transmit(lp, port, &first->packet);
        if (first->packet.bytes)
            continue;
        last->next = first->next;
        if (first == last)
            port->last[channel] = NULL;
        fw_free(lp, first);
    }
}

void port_send(fw_lp *lp, uint32_t number, const struct packet *packet)
{
    const struct network *network = lp->parameters;
    struct port *port = port_of(lp, number);
    struct waiting **last = &port->last[packet->global_hops];
    struct packet rest = *packet;
    port->backlog++;
    if (!port->will_wake && port->free_at <= lp->now.real && port->unpaid[packet->global_hops] < network->buffer)
        transmit(lp, port, &rest);
    if (!rest.bytes)
        return;
    struct waiting *added = fw_malloc(lp, sizeof *added);
    *added = (struct waiting){*last ? (*last)->next : added, rest};
    if (*last)
        (*last)->next = added;
    *last = added;
    serve(lp, number);
}

void port_event(fw_lp *lp, const fw_event *event)
{
    const struct notice *notice = event->data;
    struct port *port = port_of(lp, notice->port);
    if (event->kind == CREDIT) {
        port->unpaid[notice->channel]--;
        port->backlog--;
    } else {
        port->will_wake = false;
    }
    serve(lp, notice->port);
}

double port_use(const fw_lp *lp, const struct port *port)
{
    return port->busy_time > 0 ? (port->busy_time - fmax(port->free_at - lp->now.real, 0)) / lp->now.real : 0;
}
