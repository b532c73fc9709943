#include "cli/commands.h"

#include <errno.h>
#include <fedwarp/run.h>
#include <glib.h>
#include <stdio.h>

enum { TIME, STAGE, DEPTH, SENDER, NUMBER, RECEIVER, KIND, SIZE, SENT, DRAWN, DIGEST, COLUMNS };
enum { HEADING_LINES = 2 };

struct trace {
    const char *path;
    FILE *file;
    uint64_t line_number;
    char line[512]; /* empty at the end */
    char *error;
};

static void refuse(struct trace *trace, const char *cause)
{
    if (!trace->error)
        trace->error = g_strdup_printf("%s:%" G_GUINT64_FORMAT ": %s", trace->path, trace->line_number, cause);
}

static void advance(struct trace *trace)
{
    trace->line_number++;
    *trace->line = '\0';
    if (trace->error)
        return;
    if (fgets(trace->line, sizeof trace->line, trace->file) && !strchr(trace->line, '\n'))
        refuse(trace, feof(trace->file) ? "the trace is cut off in this line" : "this is not a line of a trace");
    if (ferror(trace->file))
        refuse(trace, g_strerror(errno));
    g_strchomp(trace->line);
}

static void expect_line(struct trace *trace, const char *line)
{
    advance(trace);
    if (strlen(trace->line) + 1 != strlen(line) || !g_str_has_prefix(line, trace->line))
        refuse(trace, "this is not a trace that `fedwarp run --trace` of this version writes");
}

static void trace_open(struct trace *trace, const char *path)
{
    *trace = (struct trace){.path = path, .file = fopen(path, "re")};
    if (!trace->file)
        trace->error = g_strdup_printf("cannot read %s: %s", path, g_strerror(errno));
    expect_line(trace, FW_TRACE_FORMAT);
    expect_line(trace, FW_TRACE_COLUMNS);
}

static GStrv fields_of(struct trace *trace)
{
    GStrv fields = g_strsplit(trace->line, "\t", -1);
    if (*fields && g_strv_length(fields) != COLUMNS)
        refuse(trace, "this is not a line of a trace");
    return fields;
}

static void print_event(const struct trace *trace, char *const *field)
{
    if (!*field)
        printf("  %s: has ended\n", trace->path);
    else
        printf("  %s:%" G_GUINT64_FORMAT
               ": LP %s at time %s (stage %s, depth %s) gets event %s of LP %s, of kind %s and size %s\n",
               trace->path, trace->line_number, field[RECEIVER], field[TIME], field[STAGE], field[DEPTH], field[NUMBER],
               field[SENDER], field[KIND], field[SIZE]);
}

static void print_difference(struct trace traces[2])
{
    g_auto(GStrv) a = fields_of(&traces[0]), b = fields_of(&traces[1]);
    if (traces[0].error || traces[1].error)
        return;
    int column = 0;
    while (*a && *b && column < DIGEST && g_str_equal(a[column], b[column]))
        column++;
    printf("The runs agree for %" G_GUINT64_FORMAT " events. Then %s:\n", traces[0].line_number - HEADING_LINES - 1,
           column < SENT ? "they run different ones" : "the same event has different outcomes");
    print_event(&traces[0], a);
    print_event(&traces[1], b);
    if (column == SENT || column == DRAWN)
        printf("After it the LP has %s %s %s in one run and %s in the other.\n", column == SENT ? "sent" : "drawn",
               a[column], column == SENT ? "events" : "random numbers", b[column]);
    else if (column == DIGEST)
        printf("It printed other text or sent other HLA values, here or when it started.\n");
}

static int compare(struct trace traces[2])
{
    do {
        advance(&traces[0]);
        advance(&traces[1]);
    } while (*traces[0].line && g_str_equal(traces[0].line, traces[1].line));
    bool differ = *traces[0].line || *traces[1].line;
    if (differ)
        print_difference(traces);
    const char *error = traces[0].error ? traces[0].error : traces[1].error;
    if (error)
        complain(error);
    else if (!differ)
        printf("The runs agree in all %" G_GUINT64_FORMAT " events.\n", traces[0].line_number - HEADING_LINES - 1);
    return error || differ ? EXIT_FAILURE : EXIT_SUCCESS;
}

int command_diff(int argc, char **argv)
{
    if (argc == 2 && asks_for_help(argv[1])) {
        printf("Usage: fedwarp diff TRACE TRACE\n\n"
               "Names the first event at which two runs differ. `fedwarp run ... --trace FILE` writes a trace.\n"
               "The exit status is 0 if they agree.\n");
        return EXIT_SUCCESS;
    }
    if (argc != 3) {
        complain("`fedwarp diff` takes two traces; see `fedwarp diff --help`");
        return EXIT_USAGE;
    }
    struct trace traces[2];
    trace_open(&traces[0], argv[1]);
    trace_open(&traces[1], argv[2]);
    int status = compare(traces);
    for (size_t i = 0; i < 2; i++) {
        if (traces[i].file)
            (void)fclose(traces[i].file);
        g_free(traces[i].error);
    }
    return status;
}
