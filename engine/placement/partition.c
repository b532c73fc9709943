/* Dividing a graph with Scotch, into parts of equal work with little traffic between them. */
#include "engine/placement/graph.h"

#include <stdint.h>
#include <stdio.h>

#include <scotch.h>

/* Scotch adds weights up in 32 bits. So it takes this many LPs and arcs, whose weights are 1 and a share of as much. */
enum { MOST_WEIGHT = 1 << 29 };

static const double tolerated_imbalance = 0.02;

static int compare_links(gconstpointer left, gconstpointer right)
{
    const struct link *a = left, *b = right;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from) : (a->to > b->to) - (a->to < b->to);
}

/* Leaves one link each way between two LPs that have any, in order, with the weight of all between them. */
static void make_arcs(GArray *links)
{
    for (guint i = 0, given = links->len; i < given; i++) {
        struct link link = g_array_index(links, struct link, i);
        g_array_append_vals(links, &(struct link){link.to, link.from, link.weight}, 1);
    }
    g_array_sort(links, compare_links);
    struct link *arcs = (struct link *)links->data;
    guint count = 0;
    for (guint i = 0; i < links->len; i++) {
        if (count && compare_links(&arcs[count - 1], &arcs[i]) == 0)
            arcs[count - 1].weight += arcs[i].weight;
        else if (arcs[i].from != arcs[i].to)
            arcs[count++] = arcs[i];
    }
    g_array_set_size(links, count);
}

/* Makes the weights whole numbers, whose sums are exact in either direction. */
static void round_weights(GArray *links)
{
    struct link *all = (struct link *)links->data;
    long double total = 0;
    for (guint i = 0; i < links->len; i++)
        total += all[i].weight;
    for (guint i = 0; total > 0 && i < links->len; i++)
        all[i].weight = (SCOTCH_Num)(all[i].weight / total * MOST_WEIGHT / 2);
}

/* An LP that nothing was sent to may just not have been reached yet, so it counts as one of mean work. */
static SCOTCH_Num *weigh_lps(const GArray *links, fw_id lp_count)
{
    SCOTCH_Num *work = g_new0(SCOTCH_Num, lp_count);
    double known = 0, total = 0;
    for (const struct link *link = (const struct link *)links->data;
         link < (const struct link *)links->data + links->len; link++) {
        known += work[link->to] == 0;
        work[link->to] += (work[link->to] == 0) + (SCOTCH_Num)link->weight;
        total += link->weight;
    }
    for (fw_id id = 0; id < lp_count; id++)
        work[id] = 1 + (SCOTCH_Num)(work[id] ? (work[id] - 1) * known / lp_count : total / lp_count);
    return work;
}

/* As Scotch takes them: each LP's first arc, and each arc's far end and weight. */
struct graph {
    SCOTCH_Num *work, *firsts, *ends, *traffic;
};

static struct graph make_graph(GArray *links, fw_id lp_count)
{
    round_weights(links);
    SCOTCH_Num *work = weigh_lps(links, lp_count);
    make_arcs(links);
    struct graph graph = {work, g_new0(SCOTCH_Num, lp_count + 1), g_new(SCOTCH_Num, links->len + 1),
                          g_new(SCOTCH_Num, links->len + 1)};
    for (guint i = 0; i < links->len; i++) {
        const struct link *arc = &g_array_index(links, struct link, i);
        graph.firsts[arc->from + 1]++;
        graph.ends[i] = (SCOTCH_Num)arc->to;
        graph.traffic[i] = 1 + (SCOTCH_Num)arc->weight;
    }
    for (fw_id id = 0; id < lp_count; id++)
        graph.firsts[id + 1] += graph.firsts[id];
    return graph;
}

char *partition(GArray *links, fw_id lp_count, uint32_t part_count, uint32_t *parts)
{
    if (lp_count > MOST_WEIGHT || links->len > MOST_WEIGHT / 2)
        return g_strdup_printf("the limits are %d LPs and %d links", MOST_WEIGHT, MOST_WEIGHT / 2);
    struct graph made = make_graph(links, lp_count);
    SCOTCH_Graph graph;
    SCOTCH_Strat strategy;
    SCOTCH_graphInit(&graph);
    SCOTCH_stratInit(&strategy);
    SCOTCH_Num *found = g_new0(SCOTCH_Num, lp_count);
    bool has_failed =
        SCOTCH_graphBuild(&graph, 0, (SCOTCH_Num)lp_count, made.firsts, NULL, made.work, NULL, (SCOTCH_Num)links->len,
                          made.ends, made.traffic) ||
        SCOTCH_stratGraphMapBuild(&strategy, SCOTCH_STRATSPEED, (SCOTCH_Num)part_count, tolerated_imbalance) ||
        SCOTCH_graphPart(&graph, (SCOTCH_Num)part_count, &strategy, found);
    SCOTCH_stratExit(&strategy);
    SCOTCH_graphExit(&graph);
    for (fw_id id = 0; id < lp_count; id++)
        parts[id] = (uint32_t)found[id];
    g_free(found);
    g_free(made.work);
    g_free(made.firsts);
    g_free(made.ends);
    g_free(made.traffic);
    return has_failed ? g_strdup("Scotch has failed") : NULL;
}
