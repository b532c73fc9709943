/* Ways of using a lot of memory. */
#include <fedwarp/engine.h>
#include <stdlib.h>
#include <string.h>

enum kind { DOUBLING, HOARDING, PAYLOADS, FLOOD };
enum { LPS = 16 };

struct options {
    int kind;
    int64_t largest, large_odds;
    const void *fills[2];
};

/* A payload is all ones if its size is even, and all twos if it is odd. */
static void send_payload(fw_lp *lp, fw_id to, fw_time at)
{
    const struct options *options = lp->parameters;
    bool is_large = fw_random_integer(lp, 1, options->large_odds) == 1;
    size_t size = (size_t)(is_large ? options->largest - fw_random_integer(lp, 0, 1) : fw_random_integer(lp, 0, 600));
    fw_send(lp, to, at, 0, options->fills[size % 2], size);
}

static void event(fw_lp *lp, const fw_event *arrival)
{
    const struct options *options = lp->parameters;
    fw_id to = (fw_id)fw_random_integer(lp, 0, LPS - 1);
    fw_time at = fw_after(lp, fw_random_exponential(lp, 1));
    if (options->kind == FLOOD) { /* from the first LP to the last, which is slow */
        for (int i = 0; lp->id > 0 && i < 20000; i++)
            fw_random_bits(lp);
        if (lp->id == 0) {
            fw_send(lp, LPS - 1, fw_after(lp, 1), 0, options->fills[0], (size_t)options->largest);
            fw_send(lp, 0, fw_after(lp, 1), 0, NULL, 0);
        }
        return;
    }
    if (options->kind == PAYLOADS) {
        const unsigned char *bytes = arrival->data;
        if (arrival->size && (bytes[0] != 1 + arrival->size % 2 || memcmp(bytes, bytes + 1, arrival->size - 1) != 0))
            fw_fail(lp, "a payload was damaged");
        fw_result_max(lp, "largest", (double)arrival->size);
        fw_result_min(lp, "smallest", (double)arrival->size);
        send_payload(lp, to, at);
        return;
    }
    fw_send(lp, to, at, 0, NULL, 0);
    if (options->kind == DOUBLING)
        fw_send(lp, lp->id, fw_after(lp, 1), 0, NULL, 0);
    else
        *(void **)lp->state = malloc(4000);
}

static void start(fw_lp *lp)
{
    bool floods = ((const struct options *)lp->parameters)->kind == FLOOD;
    for (int i = 0; i < (floods ? 1 : 100); i++)
        fw_send(lp, lp->id, fw_after(lp, fw_random_exponential(lp, 1)), 0, NULL, 0);
}

static void setup(fw_setup *run, const void *given)
{
    struct options *options = fw_setup_allocate(run, sizeof *options);
    *options = *(const struct options *)given;
    for (int i = 0; i < 2; i++)
        options->fills[i] = memset(fw_setup_allocate(run, (size_t)options->largest), 1 + i, (size_t)options->largest);
    fw_add_lps(run, &(fw_lp_type){"glutton", sizeof(void *), start, event}, "table", LPS, options);
}

static const fw_option options[] = {
    {"kind", FW_CHOICE, offsetof(struct options, kind), "doubling", "which",
     .choices = "doubling|hoarding|payloads|flood"},
    {"largest", FW_BYTES, offsetof(struct options, largest), "1M", "payload", .min = 1000, .max = 1e9},
    {"large-odds", FW_INTEGER, offsetof(struct options, large_odds), "400", "one in this many is the largest"},
    {0},
};

FW_MODEL(.name = "appetite", .options = options, .options_size = sizeof(struct options), .setup = setup);
