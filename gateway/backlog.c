#include "gateway/backlog.h"

struct header header_read(const char *bytes)
{
    return (struct header){(uint32_t)get_big_endian(bytes, 4), (uint32_t)get_big_endian(bytes + 4, 4),
                           get_big_endian(bytes + 8, 8), (uint32_t)get_big_endian(bytes + 16, 4),
                           (uint32_t)get_big_endian(bytes + 20, 4)};
}

void header_append(GString *out, struct header header)
{
    char bytes[HEADER_BYTES];
    put_big_endian(bytes, 4, header.size);
    put_big_endian(bytes + 4, 4, header.number);
    put_big_endian(bytes + 8, 8, header.session);
    put_big_endian(bytes + 16, 4, header.last_received);
    put_big_endian(bytes + 20, 4, header.type);
    g_string_append_len(out, bytes, sizeof bytes);
}

void word_append(GString *out, uint32_t word)
{
    g_string_append_len(out, (const char *)&(uint32_t){GUINT32_TO_BE(word)}, sizeof word);
}

void drop_front(GString **text, size_t size)
{
    enum { MOST_IDLE_BYTES = 256 << 10 };
    if (size == (*text)->len && (*text)->allocated_len > MOST_IDLE_BYTES) {
        g_string_free(*text, true);
        *text = g_string_new(NULL);
    } else if (size) {
        g_string_erase(*text, 0, (gssize)size);
    }
}

GString *backlog_open(struct backlog *backlog, struct header header)
{
    header.number = backlog->last = (backlog->last + 1) & ~NO_NUMBER;
    backlog->open = backlog->bytes->len;
    header_append(backlog->bytes, header);
    return backlog->bytes;
}

void backlog_close(struct backlog *backlog)
{
    put_big_endian(backlog->bytes->str + backlog->open, 4, backlog->bytes->len - backlog->open);
}

/* The bytes move only when as many have been dropped as remain. */
void backlog_acknowledge(struct backlog *backlog, uint32_t number)
{
    while (number != NO_NUMBER && backlog->had < backlog->written && number_is_after(number, backlog->last_had)) {
        struct header oldest = header_read(backlog->bytes->str + backlog->had);
        if (oldest.size > backlog->written - backlog->had)
            break;
        backlog->had += oldest.size;
        backlog->last_had = oldest.number;
    }
    if (backlog->had >= backlog_unread(backlog)) {
        drop_front(&backlog->bytes, backlog->had);
        backlog->written -= backlog->had;
        backlog->had = 0;
    }
}

bool backlog_rewind(struct backlog *backlog, uint32_t number)
{
    number = number == NO_NUMBER ? 0 : number;
    if (number > NO_NUMBER ||
        numbers_between(backlog->last_had, number) > numbers_between(backlog->last_had, backlog->last))
        return false;
    backlog->written = backlog->bytes->len;
    backlog_acknowledge(backlog, number);
    backlog->written = backlog->had;
    return true;
}
