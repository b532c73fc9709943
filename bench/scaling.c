/* PHOLD on simulated machines of more and more ranks, each with the same load. */
#include "tests/support/weak_scaling.h"

#include <glib.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    struct workload load = weak_load;
    struct machine machine = weak_machine;
    int most_ranks = 1024, lps = (int)load.lps;
    const char *end = "20";
    const GOptionEntry options[] = {
        {"ranks", 0, 0, G_OPTION_ARG_INT, &most_ranks, "the largest machine"},
        {"lps", 0, 0, G_OPTION_ARG_INT, &lps, "for each rank"},
        {"remote", 0, 0, G_OPTION_ARG_DOUBLE, &load.remote, "chance of a hop to an LP drawn from all"},
        {"end", 0, 0, G_OPTION_ARG_STRING, (void *)&end, "the end time"},
        {"latency", 0, 0, G_OPTION_ARG_DOUBLE, &machine.latency, "seconds"},
        {"event", 0, 0, G_OPTION_ARG_DOUBLE, &machine.event, "seconds"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, options, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error) || lps < 1 || !(machine.latency > 0) ||
        !(machine.event > 0)) {
        (void)fprintf(stderr, "%s\n", error ? error->message : "--lps, --latency and --event must be above 0");
        return 2;
    }
    load.lps = lps;

    puts("        for each rank:                               for each million events of one:\n"
         "ranks   M events/s  of 16's  undone  largest, MB     control messages  batches");
    double first_rate = 0;
    for (int ranks = 16; ranks <= most_ranks; ranks *= 2) {
        struct weak_figures got = weak_run(&machine, load, ranks, end);
        first_rate = first_rate ? first_rate : got.rate;
        printf("%5d %12.2f %7.0f%% %6.1f%% %12.2f %20.0f %8.0f\n", ranks, got.rate / 1e6, 100 * got.rate / first_rate,
               100 * got.undone, got.bytes / 1e6, 1e6 * got.control_messages, 1e6 * got.batches);
        (void)fflush(stdout);
    }
    return 0;
}
