#include "tests/gateway/fuzz.h"

#include "gateway/calls.h"
#include "gateway/session.h"

#include <sys/socket.h>
#include <unistd.h>

size_t fuzz_decoded_calls, fuzz_answered_bytes;

/* What has been decoded is read in full, by encoding or inflating it. */
static void use(char letter, const union value *value, GPtrArray *kept)
{
    g_autoptr(GString) out = g_string_new(NULL);
    size_t room = 1 << 20;
    fom_source *sources;
    if (strchr("hHtRfesSbavr", letter))
        encode_message(out, 1, (char[]){letter, '\0'}, value);
    if (strchr("mM", letter) && !modules_unpack(value, &sources, &room, kept))
        for (size_t i = 0; i < value->list.count; i++)
            encode_message(out, 1, "sb",
                           VALUES({.text = sources[i].name}, {.bytes = {sources[i].bytes, sources[i].size}}));
    for (size_t i = 0; letter == 'p' && i < value->list.count; i++) {
        const hla_attribute_regions *pair = (const hla_attribute_regions *)value->list.items + i;
        encode_message(out, 1, "ab",
                       VALUES({.list = {pair->attributes, pair->attribute_count}},
                              {.bytes = {pair->regions, pair->region_count * sizeof(hla_region)}}));
    }
}

static void try_as_call(hla_bytes message)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    union value values[MOST_ARGUMENTS];
    uint32_t number;
    hla_bytes fields;
    const struct call_type *type = decode_choice(message, &number, &fields) ? call_type(number) : NULL;
    if (!type || decode_fields(fields, type->arguments, values, kept))
        return;
    fuzz_decoded_calls++;
    for (size_t i = 0; type->arguments[i]; i++)
        use(type->arguments[i], &values[i], kept);
}

/* Returns the client's end. */
static int open_link(fw_gateway *gateway)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) != 0)
        g_error("no socket");
    link_accept(gateway, ends[1]);
    return ends[0];
}

static void deliver(fw_gateway *gateway, int end, const void *bytes, size_t size)
{
    if (send(end, bytes, size, MSG_NOSIGNAL) > 0)
        link_read(g_queue_peek_tail(&gateway->links));
    seating_review(gateway);
    links_write(gateway);
    char answer[1 << 14];
    for (ssize_t got; (got = recv(end, answer, sizeof answer, 0)) > 0;)
        fuzz_answered_bytes += (size_t)got;
}

/* The session never gets a seat, so its calls are decoded and refused. A frame that resumes comes on a new link. */
static void try_as_frames(fw_gateway *gateway, const uint8_t *data, size_t size)
{
    g_autoptr(GString) first = g_string_new(NULL), frames = g_string_new_len((const char *)data, (gssize)size);
    header_append(first, (struct header){HEADER_BYTES + 4, 0, 0, NO_NUMBER, FRAME_NEW_SESSION});
    word_append(first, 1);
    int end = open_link(gateway);
    gateway->has_ended = false;
    deliver(gateway, end, first->str, first->len);
    gateway->has_ended = true;

    uint64_t id = ((struct link *)g_queue_peek_tail(&gateway->links))->session->id, mark;
    memset(&mark, FUZZ_ID_BYTE, sizeof mark);
    for (char *at = frames->str; (at = memmem(at, (size_t)(frames->str + size - at), &mark, sizeof mark));
         at += sizeof mark)
        put_big_endian(at, sizeof id, id);
    for (size_t at = 0, piece; at < size; at += piece) {
        struct header header = size - at >= HEADER_BYTES ? header_read(frames->str + at) : (struct header){0};
        if (header.type == FRAME_RESUME || !gateway->links.length) {
            close(end);
            end = open_link(gateway);
        }
        piece = MIN(header.size ? header.size : size, size - at);
        deliver(gateway, end, frames->str + at, piece / 2);
        deliver(gateway, end, frames->str + at + piece / 2, piece - piece / 2);
    }
    close(end);
    while (gateway->links.length)
        link_free(g_queue_peek_head(&gateway->links));
    g_list_free_full(g_hash_table_get_values(gateway->sessions), (GDestroyNotify)session_free);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static fw_gateway *gateway;
    char *error = NULL;
    if (!gateway &&
        !(gateway = fw_gateway_open(&(fw_gateway_options){"0", .seats = 1, .queue_limit = 4096}, true, &error)))
        g_error("%s", error);
    try_as_call((hla_bytes){data, size});
    try_as_frames(gateway, data, size);
    return 0;
}
