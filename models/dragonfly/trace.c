/* One LP reads a trace, a line ahead of the present, and gives each message to its terminal. */
#include "network.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum column { TIME, SOURCE, DESTINATION, BYTES, COLUMNS };
static const char *const column_names[] = {"time", "source", "destination", "bytes"};

/* Around a field. The last two bytes are a no-break space. */
#define PADDING " \t\"\xc2\xa0"

struct reader {
    fw_cursor cursor;
    uint8_t order[COLUMNS];
    bool is_past_header;
};

struct field {
    const char *text;
    int length;
};

#define REFUSE(lp, format, ...)                                                                              \
    fw_fail(lp, "%s:%" PRIu64 ": " format, fw_input_path(((const struct network *)(lp)->parameters)->trace), \
            ((const struct reader *)(lp)->state)->cursor.line, __VA_ARGS__)

/* Returns the number of fields up to the last that is not empty, and fills in the first of them. */
static int split(const char *line, struct field fields[COLUMNS])
{
    const char *separators = strchr(line, ';') ? ";" : strchr(line, ',') ? "," : " \t";
    int count = 0;
    for (int i = 0; *line; i++) {
        line += strspn(line, PADDING);
        int length = (int)strcspn(line, separators);
        const char *next = line + length + (line[length] != 0);
        while (length && strchr(PADDING, line[length - 1]))
            length--;
        if (i < COLUMNS)
            fields[i] = (struct field){line, length};
        count = length ? i + 1 : count;
        line = next;
    }
    return count;
}

static enum column column_named(struct field field)
{
    enum column column = 0;
    while (column < COLUMNS && !(strlen(column_names[column]) == (size_t)field.length &&
                                 strncasecmp(column_names[column], field.text, field.length) == 0))
        column++;
    return column;
}

/* Returns whether the first line names the columns. */
static bool read_header(fw_lp *lp, const struct field *fields)
{
    struct reader *self = lp->state;
    unsigned seen = 0;
    self->is_past_header = true;
    bool is_header = !strchr("0123456789+-.", fields->text[0]);
    for (int i = 0; i < COLUMNS; i++) {
        self->order[i] = is_header ? column_named(fields[i]) : (enum column)i;
        if (self->order[i] == COLUMNS || seen & 1U << self->order[i])
            REFUSE(lp, "the column '%.*s' is unknown or repeated; they are time, source, destination and bytes",
                   fields[i].length, fields[i].text);
        seen |= 1U << self->order[i];
    }
    return is_header;
}

static double read_number(fw_lp *lp, struct field field, enum column column)
{
    const struct network *network = lp->parameters;
    double least = column == TIME ? lp->now.real : column == BYTES;
    double most = column == TIME || column == BYTES ? 1e15 : network->all_terminals - 1;
    char *end;
    double number = strtod(field.text, &end);
    if (!field.length || end != field.text + field.length || !(number >= least && number <= most) ||
        (column != TIME && number != floor(number)))
        REFUSE(lp, "%s is '%.*s', and must be a %s from %.15g to %.15g%s", column_names[column], field.length,
               field.text, column == TIME ? "number" : "whole number", least, most,
               column == TIME ? ", as the lines are in order of time" : "");
    return number;
}

/* Returns false at the end of the file. */
static bool read_message(fw_lp *lp)
{
    struct reader *self = lp->state;
    const struct network *network = lp->parameters;
    for (const char *line; (line = fw_input_line(lp, network->trace, &self->cursor));) {
        struct field fields[COLUMNS];
        int count = split(line, fields);
        /* The blank tells a note from a spreadsheet's #VALUE!. */
        if (count == 0 || (fields->text[0] == '#' && strchr(" \t#", fields->text[1])))
            continue;
        if (count != COLUMNS)
            REFUSE(lp, "%d fields, where time, source, destination and bytes are needed", count);
        if (!self->is_past_header && read_header(lp, fields))
            continue;
        double values[COLUMNS] = {0};
        for (int i = 0; i < COLUMNS; i++)
            values[self->order[i]] = read_number(lp, fields[i], self->order[i]);
        struct packet message = {values[TIME], (uint64_t)values[BYTES], (uint32_t)values[DESTINATION]};
        fw_send(lp, network->all_routers + (fw_id)values[SOURCE], fw_real(message.born), MESSAGE, &message,
                sizeof message);
        fw_send(lp, lp->id, fw_real(message.born), NEXT_MESSAGE, NULL, 0);
        return true;
    }
    return false;
}

static void start(fw_lp *lp)
{
    if (!read_message(lp))
        REFUSE(lp, "%s", "the file ends before any message");
}

static void event(fw_lp *lp, const fw_event *due)
{
    (void)due;
    read_message(lp);
}

const fw_lp_type trace_type = {"trace", sizeof(struct reader), start, event};
