/* Runs a fuzz target without libFuzzer: on the sample modules, on damaged copies of them, and on short random inputs.
 */
#include "tests/fom/fuzz/target.h"
#include "tests/support/suite.h"

#include <glib.h>

enum { DAMAGED_COPIES = 100, RANDOM_INPUTS = 20000, MAX_RANDOM_BYTES = 40 };

/* A copy of the exact size lets a sanitizer see a read past the end. */
static void run(const void *bytes, size_t size)
{
    g_autofree uint8_t *copy = g_memdup2(bytes, size);
    CU_ASSERT(LLVMFuzzerTestOneInput(copy, size) == 0);
}

TEST(survives_the_samples_whole_and_damaged)
{
    g_autoptr(GDir) folder = g_dir_open(FOM_TEST_DATA, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autoptr(GRand) random = g_rand_new_with_seed(1);
        g_autofree char *path = g_build_filename(FOM_TEST_DATA, name, NULL), *bytes = NULL;
        gsize size;
        REQUIRE(g_file_get_contents(path, &bytes, &size, NULL));
        run(bytes, size);
        for (int i = 0; i < DAMAGED_COPIES; i++) {
            g_autoptr(GString) damaged = g_string_new(bytes);
            g_string_erase(damaged, g_rand_int_range(random, 0, (gint32)size - 16), g_rand_int_range(random, 1, 16));
            run(damaged->str, damaged->len);
        }
    }
}

TEST(survives_random_bytes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < RANDOM_INPUTS; i++) {
        /* Mostly zeros, or no length would be small enough. */
        uint8_t bytes[MAX_RANDOM_BYTES] = {(uint8_t)g_rand_int(random)};
        for (size_t at = 1; at < sizeof bytes; at++)
            bytes[at] = (uint8_t)MAX(g_rand_int_range(random, -8, 4), 0);
        run(bytes, (size_t)g_rand_int_range(random, 1, MAX_RANDOM_BYTES));
    }
}
