/* A program of a user's own, which runs a model on all three of its ranks, on two of them, and then alone again and
 * again. */
#include <fedwarp/run.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

static void run(const fw_model *model, const void *options, MPI_Comm communicator, bool speaks)
{
    fw_report *report = fw_run(model, options, &(fw_settings){.end = "20", .output_file = "/dev/null"}, communicator);
    if (speaks)
        printf("%d %016" PRIx64 "\n", report->status, report->digest);
    fw_report_free(report);
}

static size_t in_use(void)
{
    return mallinfo2().uordblks + mallinfo2().hblkhd;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    char *error = NULL;
    fw_plugin *plugin = fw_plugin_open(argv[1], &error);
    const fw_model *model = plugin ? fw_plugin_model(plugin, &error) : NULL;
    void *options = model ? calloc(1, model->options_size + 1) : NULL;
    if (!options || !fw_options_init(model->options, options, &error))
        abort();

    MPI_Comm all_but_last;
    MPI_Comm_split(MPI_COMM_WORLD, rank < 2, rank, &all_but_last);
    run(model, options, MPI_COMM_WORLD, rank == 0);
    run(model, options, all_but_last, rank == 0);
    run(model, options, MPI_COMM_NULL, rank == 0);
    size_t before = in_use();
    for (int i = 0; i < 10; i++)
        run(model, options, MPI_COMM_NULL, false);
    if (rank == 0)
        printf("%s\n", in_use() < before + 16384 ? "steady" : "growing");

    MPI_Comm_free(&all_but_last);
    free(options);
    fw_plugin_close(plugin);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
