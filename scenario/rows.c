#include "scenario/rows.h"

#include "engine/layer.h"
#include "scenario/document.h"

#include <csv.h>

/* A spreadsheet has at most 16,384 columns. */
enum { MOST_COLUMNS = 1 << 14, FIELD_GROWTH = 1 << 16, TEXT_CHUNK = 1 << 12 };
static const size_t most_parameter_bytes = (size_t)4 << 30;

struct reader {
    fw_setup *setup;
    char *path;
    const fw_scenario_type *type;
    const void *defaults;
    size_t line, row_line; /* being parsed, and where its row began; 0 between rows */
    GPtrArray *fields;     /* of that row */
    GPtrArray *columns;    /* their options, or NULL for one to pass over; empty until the header is read */
    size_t needed_fields;  /* up to the last column that has an option */
    GStringChunk *texts;
    char *rows;
    int64_t count;
};

/* Stands for a column that has no name. */
static const fw_option unnamed;

static void point_at(const struct reader *reader, size_t line)
{
    g_autofree char *place = g_strdup_printf("%s:%zu", reader->path, line);
    layer_set_place(reader->setup, place);
}

/* A heading may be written as people do, as in "Service Time" for service-time. */
static const fw_option *column_named(const struct reader *reader, const char *name)
{
    if (!*name || *name == '#')
        return *name ? NULL : &unnamed;
    const fw_option *option = find_key(reader->type->options, name);
    g_autofree char *what =
        g_strdup_printf("the first row, which names parameters of %s (or notes, after a #)", reader->type->lp.name);
    if (!option)
        fail_on_unknown_key(reader->setup, what, name, reader->type->options);
    else if (g_ptr_array_find(reader->columns, option, NULL))
        fw_setup_fail(reader->setup, "two columns are named '%s'", option->name);
    return option;
}

static void read_header(struct reader *reader)
{
    for (guint i = 0; i < reader->fields->len; i++) {
        const fw_option *option = column_named(reader, reader->fields->pdata[i]);
        g_ptr_array_add(reader->columns, (void *)option);
        reader->needed_fields = option && option != &unnamed ? i + 1 : reader->needed_fields;
    }
    if (reader->needed_fields == 0)
        fw_setup_fail(reader->setup, "the first row must name the columns, and this one names no parameter");
}

static void set_parameter(const struct reader *reader, const fw_option *option, void *row, const char *text)
{
    g_autofree char *cause = NULL;
    if (!fw_option_set(option, row, option->type == FW_TEXT ? g_string_chunk_insert(reader->texts, text) : text,
                       &cause))
        fw_setup_fail(reader->setup, "%s: %s%s", option->name, cause,
                      strchr(text, ',') ? "; write numbers with a decimal point and no separators" : "");
}

static void read_row(struct reader *reader)
{
    const fw_scenario_type *type = reader->type;
    if (reader->fields->len < reader->needed_fields)
        fw_setup_fail(reader->setup, "this row has only %u of the first row's %zu fields", reader->fields->len,
                      reader->needed_fields);
    char *row =
        memcpy(reader->rows + (size_t)reader->count++ * type->parameters_size, reader->defaults, type->parameters_size);
    for (guint i = 0; i < reader->fields->len; i++) {
        const char *text = reader->fields->pdata[i];
        const fw_option *option = i < reader->columns->len ? reader->columns->pdata[i] : &unnamed;
        if (*text && option == &unnamed)
            fw_setup_fail(reader->setup, "'%.40s' is in column %u, which the first row does not name", text, i + 1);
        else if (i == 0 && !option && g_ascii_strcasecmp(text, "total") == 0)
            fw_setup_fail(reader->setup, "this row of totals would become an LP; remove it, or give it another note");
        else if (*text && option)
            set_parameter(reader, option, row, text);
    }
    if (type->prepare && !fw_setup_has_failed(reader->setup))
        type->prepare(reader->setup, row);
}

static void take_field(void *text, size_t size, void *context)
{
    struct reader *reader = context;
    if (reader->fields->len < MOST_COLUMNS) {
        g_ptr_array_add(reader->fields, g_strndup(size ? text : "", size));
    } else if (!fw_setup_has_failed(reader->setup)) {
        point_at(reader, reader->row_line);
        fw_setup_fail(reader->setup, "this row has more than %d fields", MOST_COLUMNS);
    }
}

static void end_row(int terminator G_GNUC_UNUSED, void *context)
{
    struct reader *reader = context;
    bool is_blank = true;
    for (guint i = 0; i < reader->fields->len; i++)
        is_blank &= !*(const char *)reader->fields->pdata[i];
    if (!is_blank) {
        point_at(reader, reader->row_line);
        (reader->columns->len ? read_row : read_header)(reader);
    }
    g_ptr_array_set_size(reader->fields, 0);
    reader->row_line = 0;
}

/* With its end, which is LF, CRLF or CR. */
static size_t line_length(const char *text)
{
    size_t length = strcspn(text, "\r\n");
    length += text[length] == '\r';
    return length + (text[length] == '\n');
}

static size_t count_lines(const char *text, const char *end)
{
    size_t count = 0;
    for (; text < end; text += line_length(text))
        count++;
    return count;
}

/* No parameter's name holds a separator, so the first one outside quotes in the first row is the file's. */
static unsigned char separator_of(const char *text)
{
    bool quoted = false;
    for (text += strspn(text, " \r\n"); *text && (quoted || !strchr("\r\n", *text)); text++) {
        quoted ^= *text == '"';
        if (!quoted && strchr(",;\t", *text))
            return (unsigned char)*text;
    }
    return ',';
}

/* libcsv knows no lines, so it gets one at a time. */
static void parse(struct reader *reader, const char *text)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, separator_of(text));
    csv_set_blk_size(&parser, FIELD_GROWTH);
    for (size_t length; *text && !fw_setup_has_failed(reader->setup); text += length) {
        length = line_length(text);
        reader->line++;
        reader->row_line = reader->row_line ? reader->row_line : reader->line;
        if (csv_parse(&parser, text, length, take_field, end_row, reader) != length) {
            point_at(reader, reader->row_line);
            fw_setup_fail(reader->setup, "a quote is out of place; quote the whole field, and double the quotes in it");
        }
    }
    if (!fw_setup_has_failed(reader->setup) && csv_fini(&parser, take_field, end_row, reader) != 0) {
        point_at(reader, reader->row_line);
        fw_setup_fail(reader->setup, "a quote in this row is never closed");
    }
    csv_free(&parser);
}

/* There is room for a row for each line, so that rows never move once they are prepared. */
static void make_room(struct reader *reader, const char *text, size_t size)
{
    const char *valid_end;
    bool is_text = g_utf8_validate_len(text, size, &valid_end);
    size_t lines = count_lines(text, valid_end), row_size = reader->type->parameters_size;
    if (!is_text) {
        point_at(reader, lines + (valid_end == text || strchr("\r\n", valid_end[-1])));
        fw_setup_fail(reader->setup, "this is not UTF-8 text; save the file as CSV UTF-8");
    } else if (lines > most_parameter_bytes / MAX(row_size, 1)) {
        fw_setup_fail(reader->setup, "%s has %zu lines, whose parameters pass the limit of 4 GiB", reader->path, lines);
    } else {
        reader->rows = fw_setup_allocate(reader->setup, lines * row_size);
    }
}

void *rows_read(fw_setup *setup, const char *path, const fw_scenario_type *type, const void *defaults, int64_t *count)
{
    size_t size;
    const char *text = fw_setup_read_file(setup, "the rows", path, &size);
    if (!text)
        return NULL;
    g_autofree char *whole_path = layer_path(setup, path);
    g_autoptr(GPtrArray) fields = g_ptr_array_new_with_free_func(g_free), columns = g_ptr_array_new();
    struct reader reader = {setup, whole_path, type, defaults, .fields = fields, .columns = columns};
    reader.texts = g_string_chunk_new(TEXT_CHUNK);
    fw_setup_keep(setup, reader.texts, (void (*)(void *))g_string_chunk_free);
    make_room(&reader, text, size);
    parse(&reader, g_str_has_prefix(text, "\uFEFF") ? g_utf8_next_char(text) : text);
    if (reader.count == 0)
        fw_setup_fail(setup, "%s needs a row that names the columns, and then a row for each LP", whole_path);
    *count = reader.count;
    return reader.rows;
}
