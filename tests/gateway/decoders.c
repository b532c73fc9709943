/* Sequence numbers that wrap, and the decoders on damaged input. */
#include "gateway/calls.h"
#include "gateway/session.h"
#include "tests/gateway/fuzz.h"
#include "tests/support/suite.h"

TEST(a_backlog_follows_its_numbers_round)
{
    const uint32_t start = NO_NUMBER - 3;
    struct backlog backlog = {g_string_new(NULL), .last_had = start, .last = start};
    for (int i = 0; i < 6; i++) {
        backlog_open(&backlog, (struct header){0});
        backlog_close(&backlog);
    }
    CU_ASSERT_EQUAL(backlog.last, 3);
    backlog.written = 2 * HEADER_BYTES + 1;
    backlog_acknowledge(&backlog, 2);
    CU_ASSERT_EQUAL(backlog_unread(&backlog), 4 * (size_t)HEADER_BYTES);
    CU_ASSERT(!backlog_rewind(&backlog, start) && !backlog_rewind(&backlog, 4) && backlog_rewind(&backlog, 1));
    CU_ASSERT_EQUAL(backlog_unwritten(&backlog), 2 * (size_t)HEADER_BYTES);
    CU_ASSERT_EQUAL(header_read(backlog.bytes->str + backlog.written).number, 2);
    g_string_free(backlog.bytes, true);
}

/* Fields of any shape, most of them nested, as those of the protocol are. */
static void put_fields(GRand *chance, GString *out, int depth)
{
    for (int count = g_rand_int_range(chance, 0, 4); count > 0; count--) {
        g_autoptr(GString) inner = g_string_new(NULL);
        if (depth > 0 && g_rand_int_range(chance, 0, 3))
            put_fields(chance, inner, depth - 1);
        else
            g_string_append_len(inner, "some text, of which a part is taken", 4L * g_rand_int_range(chance, 0, 9));
        encode_bytes(out, g_rand_int_range(chance, 1, 4), inner->str, inner->len);
    }
}

static void put_call(GRand *chance, GString *out)
{
    g_autoptr(GString) fields = g_string_new(NULL);
    put_fields(chance, fields, 4);
    encode_bytes(out, g_rand_int_range(chance, 1, LAST_CALL + 2), fields->str, fields->len);
}

static void put_frames(GRand *chance, GString *out)
{
    static const uint32_t types[] = {FRAME_CALL,      FRAME_CALL,      FRAME_CALL,
                                     FRAME_HEARTBEAT, FRAME_HEARTBEAT, FRAME_CALLBACK_RESPONSE,
                                     FRAME_RESUME,    FRAME_TERMINATE};
    uint64_t id;
    memset(&id, FUZZ_ID_BYTE, sizeof id);
    for (uint32_t number = 1; number < 8; number++) {
        uint32_t type = types[g_rand_int_range(chance, 0, G_N_ELEMENTS(types))], had = g_rand_int_range(chance, 0, 4);
        g_autoptr(GString) payload = g_string_new(NULL);
        if (type == FRAME_CALL)
            put_call(chance, payload);
        for (int i = 0; i < 2 && (type == FRAME_RESUME || type == FRAME_CALLBACK_RESPONSE); i++)
            word_append(payload, had);
        header_append(out, (struct header){HEADER_BYTES + payload->len, number, id, had, type});
        g_string_append_len(out, payload->str, (gssize)payload->len);
    }
}

TEST(damaged_calls_and_frames_do_no_harm)
{
    enum { INPUTS_FOR_A_SEED = 100 };
    struct seeds seeds = suite_seeds(50);
    for (unsigned seed = seeds.first; seed <= seeds.last; seed++) {
        suite_set_context("seed %u", seed);
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        for (int i = 0; i < INPUTS_FOR_A_SEED; i++) {
            g_autoptr(GString) input = g_string_new(NULL);
            (i % 2 ? put_call : put_frames)(chance, input);
            for (int damage = g_rand_int_range(chance, 0, 3); damage > 0; damage--)
                input->str[g_rand_int_range(chance, 0, (int)input->len)] = (char)g_rand_int(chance);
            g_autofree uint8_t *exact = g_memdup2(input->str, input->len);
            LLVMFuzzerTestOneInput(exact, input->len);
        }
    }
    size_t inputs = (size_t)(seeds.last - seeds.first + 1) * INPUTS_FOR_A_SEED;
    CU_ASSERT(fuzz_decoded_calls > inputs / 20 && fuzz_decoded_calls < inputs / 2);
    CU_ASSERT(fuzz_answered_bytes > inputs * 2 * HEADER_BYTES);
}
