/* One end of a link, with virtual cut-through and credits. A packet keeps its place in the buffer of the port by which
 * it came in until its tail has left by another. Only then does the credit for that place go back. */
#ifndef DRAGONFLY_PORT_H
#define DRAGONFLY_PORT_H

#include "network.h"

/* A packet takes the virtual channel of the number of global links behind it, so no buffers wait in a circle. */
enum { CHANNELS = 3 };

struct port {
    struct waiting *last[CHANNELS]; /* each queue is a ring, in which the first follows the last */
    double free_at, busy_time;
    fw_id peer;
    uint32_t backlog;          /* packets that wait here, or whose credit is out */
    uint16_t unpaid[CHANNELS]; /* credits that are out */
    uint16_t peer_port;
    uint8_t link, turn;
    bool will_wake;
};

/* An LP's state begins with its ports. */
static inline struct port *port_of(const fw_lp *lp, uint32_t number)
{
    return (struct port *)lp->state + number;
}

void port_send(fw_lp *lp, uint32_t number, const struct packet *packet);
/* For a packet whose tail is about to leave the buffer. */
void port_return_credit(fw_lp *lp, const struct packet *packet);
/* For CREDIT and PORT_FREE. */
void port_event(fw_lp *lp, const fw_event *event);
/* The share of the run so far in which it has been sending. */
double port_use(const fw_lp *lp, const struct port *port);

#endif
