#include "rollback/changes.h"

enum { PIECE_BYTES = 256 };

static void log_differences(const struct undo_log *log, char *now, const char *old, size_t size)
{
    if (memcmp(now, old, size) == 0)
        return;
    for (size_t at = 0, end; at < size; at = end + PIECE_BYTES) {
        for (end = at; end < size && memcmp(now + end, old + end, MIN(size - end, PIECE_BYTES)) != 0;)
            end = MIN(end + PIECE_BYTES, size);
        journal_save_old_bytes(log, now + at, old + at, end - at);
    }
}

bool changes_go_beyond_first(const struct snapshot *before)
{
    const char *old = snapshot_bytes(before) + before->spans[0].size;
    for (const struct span *span = before->spans + 1; span < before->spans + before->count; old += span++->size)
        if (memcmp(span->start, old, span->size) != 0)
            return true;
    return false;
}

void changes_log_first(const struct undo_log *log, const struct snapshot *before)
{
    log_differences(log, before->spans[0].start, snapshot_bytes(before), before->spans[0].size);
}

void changes_log(const struct undo_log *log, const struct snapshot *before, const struct span *spans, unsigned count)
{
    const char *old = snapshot_bytes(before);
    for (const struct span *span = before->spans; span < before->spans + before->count; old += span++->size) {
        size_t kept = 0;
        for (unsigned i = 0; i < count; i++)
            kept = spans[i].start == span->start ? MIN(spans[i].size, span->size) : kept;
        log_differences(log, span->start, old, kept);
        if (kept < span->size)
            journal_save_old_bytes(log, (char *)span->start + kept, old + kept, span->size - kept);
    }
}
