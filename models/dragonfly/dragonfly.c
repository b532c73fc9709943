#include "network.h"

#include <math.h>

static double place_of_router(uint32_t index, const void *network)
{
    return (index + 0.5) / ((const struct network *)network)->all_routers;
}

static double place_of_terminal(uint32_t index, const void *network)
{
    return place_of_router(index / (uint32_t)((const struct network *)network)->terminals, network);
}

static void setup(fw_setup *run, const void *options)
{
    struct network *network = fw_setup_allocate(run, sizeof *network);
    *network = *(const struct network *)options;
    int64_t groups = network->routers * network->global_links + 1, routers = groups * network->routers;
    if (routers * (1 + network->terminals) > INT32_MAX) {
        fw_setup_fail(run, "--routers, --global-links and --terminals make more than 2^31 routers and terminals");
        return;
    }
    network->groups = groups;
    network->all_routers = routers;
    network->all_terminals = routers * network->terminals;

    fw_lp_type router = router_type(network);
    fw_add_lps(run, &router, "router", routers, network);
    fw_add_lps(run, &terminal_type, "terminal", network->all_terminals, network);
    fw_setup_hint(run, "router", place_of_router);
    fw_setup_hint(run, "terminal", place_of_terminal);
    if (network->trace_path) {
        network->trace = fw_input_open(run, network->trace_path);
        fw_add_lps(run, &trace_type, "trace", 1, network);
    } else {
        const double *latency = network->latency;
        fw_setup_set_lookahead(run,
                               fw_real(fmin(latency[TERMINAL_LINK], fmin(latency[LOCAL_LINK], latency[GLOBAL_LINK]))));
    }
}

#define FIELD(name) offsetof(struct network, name)
static const fw_option options[] = {
    {"routers", FW_INTEGER, FIELD(routers), "8", "routers in a group", .min = 1, .max = 10000},
    {"terminals", FW_INTEGER, FIELD(terminals), "4", "terminals of a router", .min = 1, .max = 10000},
    {"global-links", FW_INTEGER, FIELD(global_links), "4", "global links of a router", .min = 1, .max = 10000},
    {"routing", FW_CHOICE, FIELD(routing), "adaptive", "when a packet goes by way of a third group",
     .choices = "minimal|valiant|adaptive"},
    {"bandwidth", FW_REAL, FIELD(bandwidth), "12.5", "bytes a nanosecond on each link", .min = 1e-6, .max = 1e6},
    {"terminal-latency", FW_REAL, FIELD(latency[TERMINAL_LINK]), "10", "of a terminal's link", .max = 1e9},
    {"local-latency", FW_REAL, FIELD(latency[LOCAL_LINK]), "30", "of a link within a group", .max = 1e9},
    {"global-latency", FW_REAL, FIELD(latency[GLOBAL_LINK]), "300", "of a link between groups", .max = 1e9},
    {"router-delay", FW_REAL, FIELD(router_delay), "100", "time to pass an idle router", .max = 1e9},
    {"packet-bytes", FW_BYTES, FIELD(packet_bytes), "512", "the most in one packet", .min = 1, .max = 1e9},
    {"buffer", FW_INTEGER, FIELD(buffer), "32", "packets that a virtual channel's buffer holds", .min = 1,
     .max = 65535},
    {"traffic", FW_CHOICE, FIELD(traffic), "uniform", "where synthetic packets go", .choices = "uniform|next-group"},
    {"load", FW_REAL, FIELD(load), "0.4", "share of its bandwidth that a terminal offers", .min = 1e-9, .max = 1},
    {"duration", FW_REAL, FIELD(duration), "20000", "for how long it does so", .max = INFINITY},
    {"messages", FW_TEXT, FIELD(trace_path), NULL, "a CSV trace of time, source, destination, bytes to send instead"},
    {0},
};

FW_MODEL(.name = "dragonfly",
         .help = "A dragonfly interconnect with virtual channels, credits, and minimal or adaptive routing.\n"
                 "Time is in nanoseconds. It runs until every packet is delivered.",
         .options = options, .options_size = sizeof(struct network), .setup = setup);
