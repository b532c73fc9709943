/* A dragonfly: groups of routers, with a local link between any two routers of a group and a global link between any
 * two groups. Times are in nanoseconds. The routers have the first ids, group by group, and the terminals follow. */
#ifndef DRAGONFLY_NETWORK_H
#define DRAGONFLY_NETWORK_H

#include <fedwarp/engine.h>

enum kind { PACKET, CREDIT, PORT_FREE, MESSAGE, NEXT_MESSAGE };
enum link { TERMINAL_LINK, LOCAL_LINK, GLOBAL_LINK, LINK_KINDS };
enum routing { MINIMAL, VALIANT, ADAPTIVE };
enum traffic { UNIFORM, NEXT_GROUP };

struct network {
    int64_t routers;                 /* in a group */
    int64_t terminals, global_links; /* of a router */
    int64_t packet_bytes, buffer;
    double bandwidth, latency[LINK_KINDS], router_delay, load, duration;
    int routing, traffic;
    const char *trace_path;

    const fw_input *trace;
    uint32_t groups, all_routers, all_terminals;
};

/* Also a message, which its terminal cuts into packets. */
struct packet {
    double born;
    uint64_t bytes;
    uint32_t destination; /* a terminal's index */
    uint32_t waypoint;    /* the group to reach next */
    uint16_t port;        /* by which it came in */
    uint8_t channel;      /* the virtual one that it came in on */
    uint8_t hops, global_hops;
};

fw_lp_type router_type(const struct network *network);
extern const fw_lp_type terminal_type, trace_type;

#endif
