/* Each LP keeps a search tree of named nodes, in plain C with plain malloc. */
#include <fedwarp/engine.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LPS = 8, KEYS = 500 };

struct node {
    struct node *children[2];
    char *name;
};

static struct node **place_of(struct node **link, const char *name)
{
    for (int order; *link && (order = strcmp(name, (*link)->name)) != 0;)
        link = &(*link)->children[order > 0];
    return link;
}

static int64_t weigh(const struct node *node, int64_t depth)
{
    return node ? depth * node->name[4] + weigh(node->children[0], depth + 1) + weigh(node->children[1], depth + 1) : 0;
}

/* A name that is there is removed, and one that is not is added. */
static void toggle(struct node **root, const char *name)
{
    struct node **link = place_of(root, name), *node = *link;
    if (!node) {
        *link = calloc(1, sizeof **link);
        (*link)->name = strdup(name);
        return;
    }
    *link = node->children[0];
    *place_of(link, name) = node->children[1];
    free(node->name);
    free(node);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    if (arrival)
        toggle(lp->state, arrival->data);
    int64_t weight = weigh(*(struct node **)lp->state, 1);
    char *name;
    if (asprintf(&name, "key %d", (int)((weight + fw_random_integer(lp, 0, KEYS)) % KEYS)) < 0)
        fw_fail(lp, "no memory");
    fw_send(lp, (fw_id)(weight % LPS), fw_after(lp, fw_random_exponential(lp, 1)), 0, name, strlen(name) + 1);
    free(name);
}

static void start(fw_lp *lp)
{
    for (int i = 0; i < 4; i++)
        event(lp, NULL);
}

static void finish(fw_lp *lp)
{
    fw_print(lp, "%u weighs %ld\n", lp->id, (long)weigh(*(struct node **)lp->state, 1));
}

static void setup(fw_setup *run, const void *options)
{
    fw_add_lps(run, &(fw_lp_type){"tree", sizeof(struct node *), start, event, finish}, "wood", LPS, options);
}

FW_MODEL(.name = "tree", .setup = setup, .end = "300");
