#include "engine/digest.h"
#include "engine/guard/guard.h"
#include "engine/setup.h"

#include <errno.h>
#include <stdlib.h>

/* The text of one call. It is also the body of a letter. */
struct passage {
    struct position at;
    uint64_t sequence; /* orders the calls in one callback */
    fw_id lp;
    uint32_t size;
    enum stream stream;
    bool undone;
    char text[];
};

static char *write_error(const struct output *output, enum stream stream)
{
    const char *path = output->sinks.items[stream].path;
    return g_strdup_printf("cannot write the %s to %s: %s", stream == STREAM_TRACE ? "trace" : "output",
                           path ? path : "standard output", g_strerror(errno));
}

bool output_open(struct rank *rank, enum stream stream, const char *path, const char *heading, char **error)
{
    if (rank->transport->rank != 0)
        return true;
    while (rank->output.sinks.count <= stream)
        *vector_push(&rank->output.sinks) = (struct sink){0};
    GVariant *marks = rank->output.marks;
    g_autoptr(GVariant) mark =
        marks && stream < g_variant_n_children(marks) ? g_variant_get_child_value(marks, stream) : NULL;
    if (sink_open(&rank->output.sinks.items[stream], path, heading, mark, rank->settings->checkpoint_folder))
        return true;
    const char *old_path = NULL;
    if (mark && errno == ENODATA)
        g_variant_get_child(mark, 0, "^&ay", &old_path);
    *error = old_path
                 ? g_strdup_printf("cannot resume: %s no longer starts with what the run had written to it", old_path)
                 : write_error(&rank->output, stream);
    return false;
}

void output_add(struct rank *rank, enum stream stream, const char *text, size_t size)
{
    struct passage *passage = g_malloc(sizeof *passage + size);
    *passage = (struct passage){rank->lp->core.last, rank->output.sequence++, rank->lp->id, (uint32_t)size, stream};
    memcpy(passage->text, text, size);
    *vector_push(&rank->output.speculative) = passage;
    struct output_entry *entry = rank_log(rank, ENTRY_OUTPUT, sizeof *entry);
    if (entry)
        entry->passage = passage;
}

static void write_to(struct rank *rank, enum stream stream, const char *text, size_t size)
{
    rank->lp->core.digest = digest_add(rank->lp->core.digest, text, size);
    if (!rank->replaying)
        output_add(rank, stream, text, size);
}

void fw_write(fw_lp *lp, fw_output to, const void *bytes, size_t size)
{
    struct rank *rank = rank_of(lp);
    guard_check_overdue(rank);
    if (to != FW_OUTPUT && to - STREAMS >= rank->setup->outputs.count)
        fw_fail(lp, "fw_write was given the output %u, which fw_setup_output did not return", to);
    if (size > FW_MAX_PAYLOAD)
        fw_fail(lp, "fw_write was given %zu bytes; the limit is %zu", size, FW_MAX_PAYLOAD);
    if (size)
        write_to(rank, to, bytes, size);
}

void fw_print(fw_lp *lp, const char *format, ...)
{
    guard_check_overdue(rank_of(lp));
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (size < 0 || (size_t)size > FW_MAX_PAYLOAD)
        fw_fail(lp, "fw_print cannot format its text, or it is longer than %zu bytes", FW_MAX_PAYLOAD);

    va_start(arguments, format);
    g_autofree char *long_line = (size_t)size < sizeof line ? NULL : g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_to(rank_of(lp), STREAM_OUTPUT, long_line ? long_line : line, (size_t)size);
}

void output_undo(struct passage *passage)
{
    passage->undone = true;
}

void output_discard(struct rank *rank)
{
    while (rank->output.speculative.count)
        g_free(rank->output.speculative.items[--rank->output.speculative.count]);
}

void output_release(struct rank *rank, const struct position *bound)
{
    struct output *output = &rank->output;
    output->released = *bound;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < output->speculative.count; i++) {
        struct passage *passage = output->speculative.items[i];
        size_t size = sizeof *passage + passage->size;
        if (passage->undone) {
            g_free(passage);
        } else if (!position_before(&passage->at, bound)) {
            output->speculative.items[kept++] = passage;
        } else if (rank->transport->rank == 0) {
            *vector_push(&output->arrived) = passage;
        } else {
            memcpy(mail_post(&rank->mail, 0, LETTER_OUTPUT, size, &POSITION_NEVER), passage, size);
            g_free(passage);
        }
    }
    output->speculative.count = kept;
}

void output_receive(struct rank *rank, const void *body, size_t size)
{
    *vector_push(&rank->output.arrived) = g_memdup2(body, size);
}

static int compare_passages(const void *left, const void *right)
{
    const struct passage *a = *(struct passage *const *)left, *b = *(struct passage *const *)right;
    if (!position_equal(&a->at, &b->at))
        return position_before(&a->at, &b->at) ? -1 : 1;
    if (a->lp != b->lp)
        return a->lp < b->lp ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

static void write_before(struct rank *rank, const struct position *bound)
{
    struct output *output = &rank->output;
    if (output->arrived.count == 0)
        return;
    qsort(output->arrived.items, output->arrived.count, sizeof(struct passage *), compare_passages);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < output->arrived.count; i++) {
        struct passage *passage = output->arrived.items[i];
        if (!position_before(&passage->at, bound)) {
            output->arrived.items[kept++] = passage;
            continue;
        }
        struct sink *sink = &output->sinks.items[passage->stream];
        if (!sink->path && rank->settings->before_printing)
            rank->settings->before_printing(rank->settings->context);
        if (!sink_write(sink, passage->text, passage->size))
            rank_break(rank, write_error(output, passage->stream));
        g_free(passage);
    }
    output->arrived.count = kept;
}

void output_end_epoch(struct rank *rank)
{
    write_before(rank, &rank->output.released_last_epoch);
    rank->output.released_last_epoch = rank->output.released;
}

void output_write_all(struct rank *rank, const struct position *next)
{
    write_before(rank, &POSITION_NEVER);
    rank->output.released = rank->output.released_last_epoch = *next;
}

GVariant *output_mark(struct rank *rank, char **error)
{
    GVariantBuilder marks;
    g_variant_builder_init(&marks, G_VARIANT_TYPE(MARKS_FORMAT));
    *error = g_strdup(rank->broken); /* some text may be missing */
    for (enum stream stream = 0; stream < rank->output.sinks.count && !*error; stream++) {
        GVariant *mark = sink_mark(&rank->output.sinks.items[stream]);
        if (mark)
            g_variant_builder_add_value(&marks, mark);
        else
            rank_break(rank, g_strdup(*error = write_error(&rank->output, stream)));
    }
    return g_variant_ref_sink(g_variant_builder_end(&marks));
}

GVariant *output_pack(const struct output *output)
{
    GVariantBuilder passages;
    g_variant_builder_init(&passages, G_VARIANT_TYPE(PASSAGES_FORMAT));
    for (uint32_t i = 0; i < output->speculative.count; i++) {
        const struct passage *one = output->speculative.items[i];
        if (!one->undone)
            g_variant_builder_add(&passages, "((xtt)tuu@ay)", one->at.time, one->at.tie, one->at.serial, one->sequence,
                                  one->lp, one->stream,
                                  g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, one->text, one->size, 1));
    }
    return g_variant_builder_end(&passages);
}

void output_unpack(struct rank *rank, GVariant *passages)
{
    GVariantIter all;
    g_variant_iter_init(&all, passages);
    struct passage one = {0};
    for (GVariant *text; g_variant_iter_loop(&all, "((xtt)tuu@ay)", &one.at.time, &one.at.tie, &one.at.serial,
                                             &one.sequence, &one.lp, &one.stream, &text);) {
        if (one.stream == STREAM_TRACE && !rank->settings->trace_file)
            continue;
        one.size = (uint32_t)g_variant_get_size(text);
        struct passage *passage = g_malloc(sizeof one + one.size);
        *passage = one;
        g_variant_store(text, passage->text);
        *vector_push(&rank->output.speculative) = passage;
    }
}

void output_flush(struct rank *rank)
{
    for (enum stream stream = 0; stream < rank->output.sinks.count; stream++)
        if (rank->output.sinks.items[stream].file && fflush(rank->output.sinks.items[stream].file) != 0)
            rank_break(rank, write_error(&rank->output, stream));
}

void output_close(struct rank *rank)
{
    struct output *output = &rank->output;
    output_flush(rank);
    for (enum stream stream = 0; stream < output->sinks.count; stream++)
        if (!sink_close(&output->sinks.items[stream]))
            rank_break(rank, write_error(output, stream));
    output_discard(rank);
    g_free(output->speculative.items);
    g_free(output->arrived.items);
    g_free(output->sinks.items);
    g_clear_pointer(&output->marks, g_variant_unref);
    *output = (struct output){0};
}
