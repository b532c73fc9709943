/* Input files, against the same bytes in memory. */
#include "tests/engine/small_model.h"
#include "tests/support/scratch.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *path = "in.txt";

static const void *open_input(fw_setup *setup)
{
    const fw_input *input = fw_input_open(setup, path);
    CU_ASSERT(fw_input_open(setup, path) == input);
    return input;
}

#define READER(callback) small_trial(&(struct small_model){1, {.start = (callback)}, .prepare = open_input})

static void print_lines(fw_lp *lp)
{
    fw_cursor cursor = {0};
    for (const char *line; (line = fw_input_line(lp, lp->parameters, &cursor));)
        fw_print(lp, "%d:%s|", (int)cursor.line, line);
    CU_ASSERT(cursor.offset == fw_input_size(lp->parameters));
}

static void assert_lines(const char *text, const char *expected)
{
    scratch_write(path, text, -1);
    struct outcome outcome = trial_run(READER(print_lines));
    ASSERT_TEXT(outcome.output, expected);
    outcome_free(&outcome);
}

TEST(lines_end_in_any_way)
{
    assert_lines("a\n\nb c\n", "1:a|2:|3:b c|");
    assert_lines("\uFEFFa\r\n\r\nb c", "1:a|2:|3:b c|");
    assert_lines("a\r\rb c\r", "1:a|2:|3:b c|");
    assert_lines("", "");
    assert_lines("\uFEFF", "");
    assert_lines("\n", "1:|");
    for (size_t length = (1 << 16) - 3; length <= (1 << 16) + 1; length++) { /* across the edge of a block */
        g_autofree char *line = g_strnfill(length, 'x'), *text = g_strconcat(line, "\r\ny", NULL);
        g_autofree char *expected = g_strconcat("1:", line, "|2:y|", NULL);
        assert_lines(text, expected);
    }
}

/* Larger than the cache, and not a whole number of blocks. */
enum { WORDS = 3000001 };

static void read_at_random(fw_lp *lp)
{
    static uint32_t words[5000];
    for (int i = 0; i < 3000; i++) {
        int64_t first = i < 10 ? WORDS + 3 - i : fw_random_integer(lp, 0, WORDS);
        size_t wanted = (size_t)fw_random_integer(lp, 0, G_N_ELEMENTS(words)),
               due = MIN(wanted, (size_t)MAX(WORDS - first, 0));
        fw_cursor cursor = {.offset = 4 * (uint64_t)first};
        bool right = fw_input_read(lp, lp->parameters, &cursor, words, 4 * wanted) == 4 * due;
        for (size_t at = 0; at < due; at++)
            right &= words[at] == first + at;
        CU_ASSERT(right && cursor.offset == 4 * (first + due));
    }
}

TEST(bytes_come_from_any_offset)
{
    g_autofree uint32_t *words = g_new(uint32_t, WORDS);
    for (uint32_t i = 0; i < WORDS; i++)
        words[i] = i;
    scratch_write(path, words, sizeof *words * WORDS);
    assert_ends(READER(read_at_random), NULL);
}

static void read_far(fw_lp *lp)
{
    fw_cursor cursor = {.offset = fw_input_size(lp->parameters) - 3};
    CU_ASSERT(fw_input_read(lp, lp->parameters, &cursor, (char[8]){0}, 8) == 3 && cursor.offset == UINT64_C(1) << 40);
}

TEST(a_file_may_be_larger_than_memory)
{
    scratch_write(path, "", 0);
    REQUIRE(truncate(path, (off_t)1 << 40) == 0); /* a hole, which takes no space */
    assert_ends(READER(read_far), NULL);
}

/* Line n of the file is the number n. */
static void hop(fw_lp *lp, const fw_event *event G_GNUC_UNUSED)
{
    fw_cursor *cursor = lp->state;
    const char *line = fw_input_line(lp, lp->parameters, cursor);
    if (!line)
        return;
    fw_result_count(lp, "sum", g_ascii_strtoll(line, NULL, 10));
    fw_id to = (fw_id)fw_random_integer(lp, 0, 5);
    fw_send(lp, to, fw_after(lp, fw_random_exponential(lp, 1)), 0, NULL, 0);
}

static void start_hopping(fw_lp *lp)
{
    hop(lp, NULL);
}

static void read_the_rest(fw_lp *lp)
{
    for (const char *line; (line = fw_input_line(lp, lp->parameters, lp->state));)
        fw_result_count(lp, "sum", g_ascii_strtoll(line, NULL, 10));
}

TEST(cursors_roll_back)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 1; i <= 200; i++)
        g_string_append_printf(text, "%0100d\n", i);
    scratch_write(path, text->str, -1);
    struct small_model model = {6, {NULL, sizeof(fw_cursor), start_hopping, hop, read_the_rest}, .prepare = open_input};
    fw_figures total = {0};
    struct outcome outcome = trial_run_everywhere(small_trial(&model), 15, &total);
    CU_ASSERT(outcome_result(&outcome, "sum") == 6 * 20100 && total.rolled_back_events > 0);
    outcome_free(&outcome);
}

static void shorten_and_read(fw_lp *lp)
{
    CU_ASSERT(truncate(fw_input_path(lp->parameters), 1) == 0);
    print_lines(lp);
}

TEST(mistakes_name_the_file)
{
    scratch_write(path, "a\nb\0\n", 5);
    assert_ends(READER(print_lines), "at time 0: in.txt:2: this line holds a zero byte; save the file as UTF-8 text");
    assert_ends(READER(shorten_and_read), "cannot read the input in.txt: it has become shorter during the run");
    g_autofree char *endless = g_strnfill(FW_MAX_LINE + 1, 'x');
    scratch_write(path, endless, -1);
    assert_ends(READER(print_lines), "in.txt:1: this line is longer than the limit of 16 MiB");
    assert_ends(small_trial(&(struct small_model){1, {.start = print_lines}}), "an input that is NULL");

    REQUIRE(mkfifo("pipe", 0600) == 0);
    static const char *const cases[][2] = {{"missing", "cannot read the input missing: No such file"},
                                           {".", "cannot read the input .: it is not a regular file"},
                                           {"pipe", "cannot read the input pipe: it is not a regular file"},
                                           {NULL, "no path was given for an input file"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        path = cases[i][0];
        assert_ends(trial_vary(READER(print_lines), 3, 1), cases[i][1]);
    }
    path = "in.txt";
}
