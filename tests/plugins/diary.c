/* Optimistic walkers, and one pinned LP that writes each of their visits straight to a file, counting in a global. */
#include <fedwarp/engine.h>
#include <stdio.h>

enum { WALKERS = 12 };

static FILE *diary;
static int entries;

static void walk(fw_lp *lp, const fw_event *arrival)
{
    (void)arrival;
    fw_send(lp, (fw_id)fw_random_integer(lp, 0, WALKERS - 1), fw_after(lp, fw_random_exponential(lp, 1)), 0, NULL, 0);
    if (fw_random_integer(lp, 0, 9) == 0)
        fw_send(lp, fw_find_set(lp, "writer").first, lp->now, 0, NULL, 0);
}

static void set_out(fw_lp *lp)
{
    walk(lp, NULL);
}

static void open_diary(fw_lp *lp)
{
    if (!(diary = fopen("diary.txt", "a")))
        fw_fail(lp, "cannot open the diary");
}

static void write_entry(fw_lp *lp, const fw_event *visit)
{
    (void)fprintf(diary, "%d: %u at %.6f\n", ++entries, visit->sender, lp->now.real);
}

static void close_diary(fw_lp *lp)
{
    fw_result_count(lp, "entries", fclose(diary) == 0 ? entries : -1);
}

static void setup(fw_setup *run, const void *options)
{
    fw_add_lps(run, &(fw_lp_type){"walker", 0, set_out, walk}, "walkers", WALKERS, options);
    fw_add_lps(run, &(fw_lp_type){"writer", 0, open_diary, write_entry, close_diary, .pinned = true}, "writer", 1,
               NULL);
}

FW_MODEL(.name = "diary", .setup = setup, .end = "200");
