#include "cli/help.h"

#include <stdio.h>

enum { SYNTAX_COLUMNS = 22 };

const char *help_placeholder(const fw_option *option)
{
    static const char *const by_type[] = {
        [FW_INTEGER] = "N", [FW_REAL] = "X", [FW_BYTES] = "SIZE", [FW_SWITCH] = "[on|off]", [FW_TEXT] = "TEXT"};
    if (option->type == FW_CHOICE)
        return option->choices;
    if (option->type != FW_TEXT || !fw_option_find(engine_options, option->name))
        return by_type[option->type];
    static const char *const by_name[][2] = {
        {"end", "TIME"},       {"warm-up", "TIME"}, {"checkpoint-at", "TIME"}, {"checkpoint-every", "DURATION"},
        {"checkpoint", "DIR"}, {"saves", "DIR"},    {"listen", "HOST:PORT"},   {"wait-for", "NAMES"}};
    for (size_t i = 0; i < G_N_ELEMENTS(by_name); i++)
        if (g_str_equal(option->name, by_name[i][0]))
            return by_name[i][1];
    return "FILE";
}

void help_print_options(const char *title, const fw_option *options)
{
    if (options && options->name)
        printf("\n%s:\n", title);
    for (const fw_option *option = options; option && option->name; option++) {
        g_autofree char *syntax = g_strdup_printf("--%s %s", option->name, help_placeholder(option));
        if (strlen(syntax) > SYNTAX_COLUMNS) {
            printf("  %s\n", syntax);
            *syntax = '\0';
        }
        printf("  %-*s  %s", SYNTAX_COLUMNS, syntax, option->help ? option->help : "");
        if (option->default_text)
            printf(" (default: %s)", option->default_text);
        printf("\n");
    }
}

void help_print(const struct arguments *arguments)
{
    const fw_model *model = arguments->model;
    printf("Usage: [mpirun -n N] fedwarp run %s [OPTION...]\n\n",
           model ? arguments->target : "MODEL|PLUGIN.so|SCENARIO.yaml");
    if (model) {
        printf("%s\n", model->help ? model->help : model->name);
        if (model->end)
            printf("It ends at time %s unless --end is given.\n", model->end);
        if (model->warm_up)
            printf("Its results start at time %s unless --warm-up is given.\n", model->warm_up);
        help_print_options("Its options", model->options);
    } else {
        printf("Runs a simulation. The model's output goes to standard output, and the progress and the summary\n"
               "to standard error. `fedwarp run MODEL --help` adds that model's own options.\n");
    }
    help_print_options("Engine options", engine_options);
}
