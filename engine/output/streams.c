/* Opening the streams, and writing what the ranks have released to them. */
#include "engine/collective.h"
#include "engine/output/passage.h"
#include "engine/rank.h"

#include <errno.h>

enum {
    MOST_WRITERS = 64,    /* one file takes no more at once */
    STRIPES_AT_ONCE = 8,  /* for each writer, so that the ranks seldom wait for one another */
    TEXTS_IN_MEMORY = 32, /* one rank may get the text of all, and holds several copies while it merges */
};

static const double longest_wait_seconds = 0.1;

static char *write_error(const struct output *output, enum stream stream)
{
    const char *path = output->streams.items[stream].sink.path;
    return g_strdup_printf("cannot write the %s to %s: %s", stream == STREAM_TRACE ? "trace" : "output",
                           path ? path : "standard output", g_strerror(errno));
}

bool output_open(struct rank *rank, enum stream stream, const char *path, const char *heading, char **error)
{
    struct output *output = &rank->output;
    while (output->streams.count <= stream)
        *vector_push(&output->streams) = (struct outlet){g_string_new(NULL)};
    struct sink *sink = &output->streams.items[stream].sink;
    sink->path = path;
    if (rank->transport->rank != 0)
        return true;
    g_autoptr(GVariant) mark = output->marks && stream < g_variant_n_children(output->marks)
                                   ? g_variant_get_child_value(output->marks, stream)
                                   : NULL;
    if (sink_open(sink, heading, mark, rank->settings->checkpoint_folder))
        return true;
    const char *old_path = NULL;
    if (mark && errno == ENODATA)
        g_variant_get_child(mark, 0, "^&ay", &old_path);
    *error = old_path
                 ? g_strdup_printf("cannot resume: %s no longer starts with what the run had written to it", old_path)
                 : write_error(output, stream);
    return false;
}

/* A paced run and one with outside federates are watched as they go. */
bool output_is_urgent(const struct rank *rank)
{
    const struct output *output = &rank->output;
    return output->released_bytes &&
           (rank->pace.scale > 0 || rank->outside || rank->last_round - output->last_written >= longest_wait_seconds ||
            output->all_bytes >= rank->budget.limit / TEXTS_IN_MEMORY);
}

bool output_is_due(struct rank *rank)
{
    rank->output.all_bytes = rank->ballot.text_bytes;
    const struct transport *transport = rank->transport;
    return rank->ballot.alarms & ALARM_TEXT ||
           rank->ballot.text_bytes >=
               STRIPES_AT_ONCE * transport->stripe_bytes * (size_t)MIN(transport->ranks, MOST_WRITERS);
}

/* Whether the path leads every rank to the file that rank 0 has opened. A node's own disk does not. */
static bool all_reach(struct transport *transport, struct outlet *outlet)
{
    if (outlet->reach == REACH_UNKNOWN) {
        uint64_t own = sink_identity(&outlet->sink);
        outlet->reach = collective_is_same(transport, own) && own ? REACH_ALL : REACH_FIRST;
    }
    return outlet->reach == REACH_ALL;
}

static int count_writers(struct transport *transport, struct outlet *outlet, uint64_t total)
{
    uint64_t wanted = MIN(total / transport->stripe_bytes, (uint64_t)MIN(transport->ranks, MOST_WRITERS));
    return wanted > 1 && all_reach(transport, outlet) ? 1 << (g_bit_storage(wanted) - 1) : 1;
}

/* Where a writer's text goes, or the file ends. */
struct place {
    uint64_t rank, offset;
};

static bool write_side_by_side(struct transport *transport, struct sink *sink, const GString *text)
{
    struct place own = {(uint64_t)transport->rank, text ? text->len : 0};
    GBytes *sizes = collective_list(transport, &own, text ? sizeof own : 0);
    size_t size = 0;
    struct place *places = sizes ? g_bytes_unref_to_data(sizes, &size) : NULL;
    uint64_t end = sink->size;
    for (size_t i = 0; i < size / sizeof own; i++) {
        end += places[i].offset;
        places[i].offset = end - places[i].offset;
    }
    g_autoptr(GBytes) planned = g_bytes_new_take(places, size), plan = transport->broadcast(transport, 0, planned);
    if (!text)
        return true;
    const struct place *place = g_bytes_get_data(plan, NULL);
    while (place->rank != own.rank)
        place++;
    return sink_write_at(sink, place->offset, text->str, text->len) &&
           (transport->rank != 0 || sink_skip_to(sink, end));
}

static void write_stream(struct rank *rank, enum stream stream)
{
    struct transport *transport = rank->transport;
    struct outlet *outlet = &rank->output.streams.items[stream];
    uint64_t total = collective_sum(transport, outlet->released->len);
    if (total == 0)
        return;
    int writers = count_writers(transport, outlet, total);
    GBytes *run = g_string_free_to_bytes(outlet->released);
    outlet->released = g_string_sized_new(MIN(g_bytes_get_size(run), STRIPES_AT_ONCE * transport->stripe_bytes));
    g_autoptr(GString) text = ordering_deal(transport, run, total, writers);
    if (text && !outlet->sink.path && rank->settings->before_printing)
        rank->settings->before_printing(rank->settings->context);
    if (writers > 1 ? !write_side_by_side(transport, &outlet->sink, text)
                    : text && !sink_write(&outlet->sink, text->str, text->len))
        rank_break(rank, write_error(&rank->output, stream));
}

void output_write(struct rank *rank)
{
    struct output *output = &rank->output;
    if (!collective_max(rank->transport, output->released_bytes))
        return;
    for (enum stream stream = 0; stream < output->streams.count; stream++)
        write_stream(rank, stream);
    output->released_bytes = output->all_bytes = 0;
    output->last_written = rank_seconds(rank);
}

GVariant *output_mark(struct rank *rank, char **error)
{
    struct output *output = &rank->output;
    for (enum stream stream = 0; stream < output->streams.count; stream++)
        if (!sink_sync(&output->streams.items[stream].sink))
            rank_break(rank, write_error(output, stream));
    *error = collective_first_error(rank->transport, g_strdup(rank->broken)); /* some text may be missing */
    GVariantBuilder marks;
    g_variant_builder_init(&marks, G_VARIANT_TYPE(MARKS_FORMAT));
    for (enum stream stream = 0; rank->transport->rank == 0 && stream < output->streams.count && !*error; stream++)
        g_variant_builder_add_value(&marks, sink_mark(&output->streams.items[stream].sink));
    return g_variant_ref_sink(g_variant_builder_end(&marks));
}

void output_close(struct rank *rank)
{
    struct output *output = &rank->output;
    for (enum stream stream = 0; stream < output->streams.count; stream++) {
        if (!sink_close(&output->streams.items[stream].sink))
            rank_break(rank, write_error(output, stream));
        g_string_free(output->streams.items[stream].released, true);
    }
    output_discard(rank);
    g_free(output->speculative.items);
    g_free(output->streams.items);
    g_clear_pointer(&output->marks, g_variant_unref);
    *output = (struct output){0};
}
