/* A terminal has one port. It queues any number of messages, and takes in packets as fast as they come. */
#include "port.h"

static void await_message(fw_lp *lp)
{
    const struct network *network = lp->parameters;
    double mean = (double)network->packet_bytes / (network->load * network->bandwidth);
    fw_time next = fw_after(lp, fw_random_exponential(lp, mean));
    if (next.real < network->duration)
        fw_send(lp, lp->id, next, NEXT_MESSAGE, NULL, 0);
}

static void start(fw_lp *lp)
{
    const struct network *network = lp->parameters;
    *port_of(lp, 0) = (struct port){
        .link = TERMINAL_LINK, .peer = lp->index / network->terminals, .peer_port = lp->index % network->terminals};
    if (!network->trace)
        await_message(lp);
}

static uint32_t draw_destination(fw_lp *lp)
{
    const struct network *network = lp->parameters;
    int64_t in_group = network->routers * network->terminals;
    int64_t further = network->traffic == UNIFORM
                          ? fw_random_integer(lp, 1, network->all_terminals - 1)
                          : in_group - lp->index % in_group + fw_random_integer(lp, 0, in_group - 1);
    return (uint32_t)((lp->index + further) % network->all_terminals);
}

static void send_message(fw_lp *lp, const struct packet *message)
{
    fw_result_count(lp, "bytes_offered", (int64_t)message->bytes);
    port_send(lp, 0, message);
}

static void receive(fw_lp *lp, const struct packet *packet)
{
    const struct network *network = lp->parameters;
    if (packet->destination != lp->index)
        fw_fail(lp, "a packet for terminal %u has gone astray", packet->destination);
    port_return_credit(lp, packet);
    fw_result_histogram(lp, "latency", lp->now.real + (double)packet->bytes / network->bandwidth - packet->born);
    fw_result_count(lp, "bytes_delivered", (int64_t)packet->bytes);
    fw_result_mean(lp, "routers_passed", packet->hops);
    fw_result_mean(lp, "detours", packet->global_hops > 1);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    const struct network *network = lp->parameters;
    if (arrival->kind == NEXT_MESSAGE) {
        send_message(lp, &(struct packet){lp->now.real, network->packet_bytes, draw_destination(lp)});
        await_message(lp);
    } else if (arrival->kind == MESSAGE) {
        send_message(lp, arrival->data);
    } else if (arrival->kind == PACKET) {
        receive(lp, arrival->data);
    } else {
        port_event(lp, arrival);
    }
}

const fw_lp_type terminal_type = {"terminal", sizeof(struct port), start, event};
