/* The GVT algorithm alone, on a network that keeps no order. */
#include "gvt/gvt.h"
#include "tests/support/suite.h"

#include <glib.h>

enum { RANKS = 5, TOKENS = 12, END = 3000 };

/* A token is pending at a rank, or under way to one. */
struct token {
    struct position at;
    int rank;
    bool under_way;
    uint32_t epoch;
};

struct world {
    struct gvt gvt[RANKS];
    unsigned voted[RANKS], concluded[RANKS]; /* rounds */
    struct gvt_share totals[2];
    unsigned votes[2];
    struct token tokens[TOKENS];
};

/* Of one rank's pending tokens, or with rank -1 of all tokens. */
static struct position earliest(const struct world *world, int rank)
{
    struct position least = POSITION_NEVER;
    for (const struct token *token = world->tokens; token < world->tokens + TOKENS; token++)
        if (rank < 0 || (token->rank == rank && !token->under_way))
            position_lower(&least, &token->at);
    return least;
}

static void move_token(struct world *world, GRand *random)
{
    struct token *token = &world->tokens[g_rand_int_range(random, 0, TOKENS)];
    struct gvt *gvt = &world->gvt[token->rank];
    if (token->under_way && g_rand_int_range(random, 0, 4) == 0) {
        gvt_count_received(gvt, token->epoch);
        token->under_way = false;
    } else if (!token->under_way && token->at.time < END) {
        token->at.time = MIN(token->at.time + g_rand_int_range(random, 0, 20), END);
        *token = (struct token){token->at, g_rand_int_range(random, 0, RANKS), true, gvt_count_sent(gvt, &token->at)};
    }
}

static void advance_round(struct world *world, int rank)
{
    unsigned round = world->concluded[rank] % 2;
    if (world->voted[rank] == world->concluded[rank]) {
        struct position pending = earliest(world, rank);
        struct gvt_share share = gvt_share(&world->gvt[rank], &pending);
        if (world->votes[round]++ % RANKS == 0)
            world->totals[round] = share;
        else
            gvt_combine(&world->totals[round], &share);
        world->voted[rank]++;
    } else if (world->votes[round] % RANKS == 0) {
        gvt_conclude(&world->gvt[rank], &world->totals[round]);
        world->concluded[rank]++;
    }
}

TEST(gvt_is_never_early_and_reaches_the_end)
{
    for (uint32_t seed = 0; seed < 50; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        struct world world = {0};
        for (int rank = 0; rank < RANKS; rank++)
            gvt_init(&world.gvt[rank]);
        bool was_early = false, moved_midway = false;
        for (int step = 0; step < 1000000 && !(world.gvt[0].quiet && world.gvt[0].value.time == END); step++) {
            int rank = g_rand_int_range(random, 0, RANKS);
            move_token(&world, random);
            advance_round(&world, rank);
            struct position least = earliest(&world, -1);
            was_early |= position_before(&least, &world.gvt[rank].value);
            moved_midway |= world.gvt[rank].value.time > END / 4 && least.time < END / 2;
        }
        CU_ASSERT(!was_early && moved_midway && world.gvt[0].value.time == END);
    }
}
