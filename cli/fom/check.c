#include "cli/fom/subcommand.h"

#include <fedwarp/fom_federation.h>

typedef struct tally {
    size_t errors, warnings;
    bool is_cut_short;
} tally;

static void print_findings(const fom_model *model, fom_severity least, tally *total)
{
    size_t counts[FOM_FATAL + 1] = {0};
    const fom_finding *each;
    for (size_t i = 0; (each = fom_finding_at(model, i)); i++) {
        if (each->severity >= least)
            fom_command_complain(FOM_COMMAND_FAILED, "%s: %s", each->severity == FOM_WARNING ? "warning" : "error",
                                 each->message);
        total->is_cut_short |= ++counts[each->severity] == FOM_MAX_FINDINGS;
    }
    total->warnings += counts[FOM_WARNING];
    total->errors += counts[FOM_ERROR] + counts[FOM_FATAL];
}

int fom_command_check(invocation *call)
{
    g_auto(GStrv) som_files = NULL;
    gboolean quiet = false;
    const GOptionEntry options[] = {{"som", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &som_files,
                                     "Check that this SOM fits the FOM; repeat it for each module of the SOM", "FILE"},
                                    {"quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, "List only the errors"},
                                    {NULL}};
    if (!fom_command_parse(call, options))
        return FOM_COMMAND_MISUSED;
    g_autoptr(fom_model) fom = fom_command_read(call->files, fom_inspect);
    g_autoptr(fom_model) som = fom && som_files ? fom_command_read(som_files, fom_inspect) : NULL;
    if (!fom || (som_files && !som))
        return FOM_COMMAND_FAILED;

    tally total = {0};
    fom_severity least = quiet ? FOM_ERROR : FOM_WARNING;
    print_findings(fom, least, &total);
    if (som) {
        fom_som_fits(som, fom, NULL);
        print_findings(som, least, &total);
    }
    g_autofree char *summary =
        g_strdup_printf("%s%zu error%s, %zu warning%s\n", total.is_cut_short ? "at least " : "", total.errors,
                        total.errors == 1 ? "" : "s", total.warnings, total.warnings == 1 ? "" : "s");
    int status = fom_command_write(NULL, summary);
    return total.errors ? FOM_COMMAND_FAILED : status;
}
