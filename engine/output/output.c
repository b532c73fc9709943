/* Collecting text, and keeping it until its event commits. */
#include "engine/digest.h"
#include "engine/guard/guard.h"
#include "engine/output/passage.h"
#include "engine/setup.h"

#include <stdlib.h>

/* Without text yet, but with its padding cleared. */
static struct passage *add_passage(struct output *output, struct passage head)
{
    struct passage *passage = g_malloc(passage_bytes(head.size));
    ((uint64_t *)passage)[passage_bytes(head.size) / sizeof(uint64_t) - 1] = 0;
    *passage = head;
    return *vector_push(&output->speculative) = passage;
}

void output_add(struct rank *rank, enum stream stream, const char *text, size_t size)
{
    struct passage *passage = add_passage(&rank->output, (struct passage){rank->lp->core.last, rank->output.sequence++,
                                                                          rank->lp->id, (uint32_t)size, stream});
    memcpy(passage->text, text, size);
    struct output_entry *entry = rank_log(rank, ENTRY_OUTPUT, sizeof *entry);
    if (entry)
        entry->passage = passage;
}

void output_add_in_order(struct rank *rank, enum stream stream, uint64_t key, const char *text, size_t size)
{
    struct passage head = {.sequence = key, .size = (uint32_t)size, .stream = stream};
    memcpy(add_passage(&rank->output, head)->text, text, size);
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

static int compare_passages(const void *left, const void *right)
{
    return passage_compare(*(struct passage *const *)left, *(struct passage *const *)right);
}

/* Text is added in order unless there is a rollback. */
static void sort_speculative(struct output *output)
{
    struct passage **all = output->speculative.items;
    for (uint32_t i = 1; i < output->speculative.count; i++) {
        if (passage_compare(all[i - 1], all[i]) > 0) {
            qsort((void *)all, output->speculative.count, sizeof *all, compare_passages);
            return;
        }
    }
}

void output_release(struct rank *rank, const struct position *bound)
{
    struct output *output = &rank->output;
    sort_speculative(output);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < output->speculative.count; i++) {
        struct passage *passage = output->speculative.items[i];
        if (!passage->undone && !position_before(&passage->at, bound)) {
            output->speculative.items[kept++] = passage;
            continue;
        }
        if (!passage->undone) {
            size_t bytes = passage_bytes(passage->size);
            g_string_append_len(output->streams.items[passage->stream].released, (const char *)passage, (gssize)bytes);
            output->released_bytes += bytes;
        }
        g_free(passage);
    }
    output->speculative.count = kept;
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
        g_variant_store(text, add_passage(&rank->output, one)->text);
    }
}
