/* The queue that a node's ranks share, with threads for ranks. */
#include "engine/mpi/letterbox.h"
#include "tests/support/suite.h"

enum { SENDERS = 3, BATCHES = 3000, WORDS = BATCH_BYTES / sizeof(uint32_t) };

static struct letterbox box;

static size_t words_in(uint32_t number)
{
    return number * 7 % (WORDS + 1);
}

static void *post_all(void *sender)
{
    uint32_t words[WORDS];
    for (uint32_t number = 0; number < BATCHES; number++) {
        for (size_t i = 0; i < words_in(number); i++)
            words[i] = number;
        while (!letterbox_post(&box, GPOINTER_TO_INT(sender), words, words_in(number) * sizeof *words))
            g_usleep(1);
    }
    return NULL;
}

TEST(each_senders_batches_arrive_whole_and_in_order)
{
    GThread *threads[SENDERS];
    uint32_t next[SENDERS] = {0};
    bool are_right = true;
    for (int sender = 0; sender < SENDERS; sender++)
        threads[sender] = g_thread_new(NULL, post_all, GINT_TO_POINTER(sender));
    for (int left = SENDERS * BATCHES; left > 0; left--) {
        const struct letterbox_slot *slot;
        while (!(slot = letterbox_oldest(&box)))
            g_usleep(1);
        uint32_t number = next[slot->from]++;
        are_right &= slot->size == words_in(number) * sizeof number;
        for (size_t i = 0; i < slot->size / sizeof number; i++)
            are_right &= ((const uint32_t *)slot->bytes)[i] == number;
        letterbox_drop(&box);
    }
    for (int sender = 0; sender < SENDERS; sender++)
        g_thread_join(threads[sender]);
    CU_ASSERT(are_right && !letterbox_oldest(&box));
}

TEST(a_full_one_refuses_until_the_oldest_is_dropped)
{
    static struct letterbox small;
    for (int i = 0; i < LETTERBOX_SLOTS; i++)
        REQUIRE(letterbox_post(&small, i, NULL, 0));
    CU_ASSERT(!letterbox_post(&small, -1, NULL, 0));
    letterbox_drop(&small);
    CU_ASSERT(letterbox_post(&small, -1, NULL, 0) && letterbox_oldest(&small)->from == 1);
}
