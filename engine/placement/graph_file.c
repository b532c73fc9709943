/* A line has a sender's id, a receiver's, and perhaps a weight. */
#include "engine/placement/graph.h"
#include "engine/setup.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

enum { MOST_FIELDS = 3, LONGEST_LINE = 4096 };

static const char separators[] = " \t,;\"";

/* Returns NULL, or what is wrong. */
static char *parse_link(char **fields, size_t count, uint64_t lp_count, struct link *link)
{
    if (count < 2 || count > MOST_FIELDS)
        return g_strdup("a line needs a sender, a receiver and at most a weight");
    guint64 ids[2];
    for (size_t i = 0; i < 2; i++)
        if (!lp_count || !g_ascii_string_to_unsigned(fields[i], 10, 0, lp_count - 1, &ids[i], NULL))
            return g_strdup_printf("'%.40s' is not the id of one of the run's %" G_GUINT64_FORMAT " LPs", fields[i],
                                   lp_count);
    char *end = "";
    *link = (struct link){(fw_id)ids[0], (fw_id)ids[1], count > 2 ? g_ascii_strtod(fields[2], &end) : 1};
    return *end || !(link->weight >= 0 && isfinite(link->weight))
               ? g_strdup_printf("'%.40s' is not a weight of 0 or more", fields[2])
               : NULL;
}

/* The first line that says anything may name the columns. */
static char *parse_line(char *line, uint64_t lp_count, GArray *links, bool *may_be_heading)
{
    char *fields[MOST_FIELDS + 1], *rest;
    size_t count = 0;
    line[strcspn(line, "#")] = '\0';
    while (count <= MOST_FIELDS && (fields[count] = strtok_r(count ? NULL : line, separators, &rest)))
        count++;
    bool is_heading = count > 1 && *may_be_heading && g_ascii_isalpha(*fields[0]) && g_ascii_isalpha(*fields[1]);
    *may_be_heading &= count == 0;
    if (count == 0 || is_heading)
        return NULL;
    struct link link;
    char *cause = parse_link(fields, count, lp_count, &link);
    if (!cause)
        g_array_append_val(links, link);
    return cause;
}

/* Up to an LF, a CRLF or a CR. Returns its length, which is LONGEST_LINE if it is too long, or -1 at the end. */
static int read_line(FILE *file, char line[LONGEST_LINE + 1])
{
    int length = 0, byte = 0;
    while (length < LONGEST_LINE && (byte = getc_unlocked(file)) != EOF && byte != '\n' && byte != '\r')
        line[length++] = (char)byte;
    line[length] = '\0';
    if (byte == '\r' && (byte = getc_unlocked(file)) != '\n')
        (void)ungetc(byte, file);
    return byte == EOF && length == 0 ? -1 : length;
}

void graph_read(fw_setup *setup, const char *path, GArray *links)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    FILE *file = fopen(path, "re");
    bool may_be_heading = true;
    char line[LONGEST_LINE + 1];
    size_t number = 0;
    for (int length; file && !setup->error && (length = read_line(file, line)) >= 0;) {
        size_t skipped = ++number == 1 && g_str_has_prefix(line, byte_order_mark) ? strlen(byte_order_mark) : 0;
        g_autofree char *cause =
            strlen(line) < (size_t)length ? g_strdup("it has a zero byte; save the file as UTF-8, not UTF-16")
            : length == LONGEST_LINE      ? g_strdup_printf("a line must be shorter than %d bytes", LONGEST_LINE)
                                          : parse_line(line + skipped, setup->lp_count, links, &may_be_heading);
        if (cause)
            fw_setup_fail(setup, "%s:%zu: %s", path, number, cause);
    }
    if (!file || ferror(file))
        fw_setup_fail(setup, "cannot read the graph %s: %s", path, g_strerror(errno));
    if (file)
        (void)fclose(file);
}
